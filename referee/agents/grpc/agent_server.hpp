#pragma once

#include <functional>
#include <memory>
#include <string>

#include "referee/agents/agent.hpp"
#include "referee/agents/grpc/endpoint.hpp"

namespace arena::referee {

struct ServerOptions {
  /// What `Describe` calls the agent.
  std::string name;
  /// Port 0 picks a free one.
  Address address;
  /// Both as PEM, or both empty for no TLS.
  std::string certificate;
  std::string key;
  /// If not empty, what every call must carry.
  std::string token;
  /// A caller's deadline replaces `wall_seconds`, since it allows for the network.
  Limits limits;
  /// Told of each fault, from any thread.
  std::function<void(const Fault&)> on_fault;
};

/// Serves any agent as an arena.v1.AgentService, with a session for each stream, until it is destroyed.
class AgentServer {
 public:
  /// `agent` and `game` outlive the server. Throws `InputError` if it cannot listen.
  AgentServer(const Agent& agent, const Game& game, ServerOptions options);
  AgentServer(const AgentServer&) = delete;
  AgentServer& operator=(const AgentServer&) = delete;
  ~AgentServer();

  /// Where it listens, without the token or the authority.
  const Endpoint& endpoint() const { return endpoint_; }

 private:
  struct Running;

  Endpoint endpoint_;
  std::unique_ptr<Running> running_;
};

}  // namespace arena::referee
