#pragma once

#include <memory>
#include <string>
#include <variant>

#include "referee/agents/agent.hpp"
#include "referee/agents/grpc/endpoint.hpp"

namespace grpc {
class Channel;
}

namespace arena::referee {

/// Why an endpoint is of no use, as the end of a sentence about it.
struct Unusable {
  std::string reason;
};

struct RemoteIdentity {
  std::string name;
  std::string game;
};

/// One thread's line to a remote agent. It connects when it is first used.
class Connection {
 public:
  /// `endpoint` outlives this and its sessions.
  Connection(const Endpoint& endpoint, const Limits& limits);

  /// Asks who is there, and waits a few seconds at most.
  std::variant<RemoteIdentity, Unusable> describe() const;
  /// Opens one episode's stream.
  std::unique_ptr<AgentSession> play(const EpisodeSetup& setup) const;

 private:
  const Endpoint& endpoint_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace arena::referee
