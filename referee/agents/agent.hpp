#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "arena/core/game.hpp"
#include "referee/base/limits.hpp"
#include "referee/sandbox/client/blame.hpp"

namespace arena::referee {

/// What an agent is told as an episode begins, and what holds it.
struct EpisodeSetup {
  const Game& game;
  /// A serialized arena.v1.Start.
  std::string_view start;
  const Limits& limits;
};

/// An action's bytes last until the session's next call.
using Reply = Ply;

struct SessionReport {
  double cpu_seconds = 0;
  /// The first and the last few KiB of the agent's stdout and stderr.
  SteppedLog log;
  /// A limit that was found to be broken only as the episode was wound up. It overrides the outcome.
  std::optional<Fault> late_fault;
  /// Set if the machine may have cut the episode short, whatever verdict the game made of that.
  std::optional<Doubt> doubt;
};

/// One agent in one episode. What the agent does wrong is a `Fault`; only the referee's own errors are thrown.
/// Destroying a session ends whatever it started.
class AgentSession {
 public:
  virtual ~AgentSession() = default;

  /// Not called again after a fault.
  virtual Reply act(std::string_view observation) = 0;
  /// Others are to move: until its next `act`, the agent must not run, and no clock may run against it.
  virtual void hold() {}
  /// Called once, last.
  virtual SessionReport finish() = 0;
};

/// What one thread of a tournament keeps between episodes, such as a warm host process. That thread makes it, uses it
/// and destroys it.
class Worker {
 public:
  /// The resource under `key`, which `make` returns as a smart pointer on first use.
  template <class Resource, class Make>
  Resource& resource(const std::string& key, Make make) {
    std::shared_ptr<void>& kept = resources_[key];
    if (!kept) kept = std::shared_ptr<Resource>(make());
    return *static_cast<Resource*>(kept.get());
  }
  void drop(const std::string& key) { resources_.erase(key); }

 private:
  std::map<std::string, std::shared_ptr<void>> resources_;
};

enum class AgentKind { plugin, source, python, stdio, grpc, person };
/// As run folders keep them, in the order of `AgentKind`.
inline constexpr std::array<std::string_view, 6> agent_kind_names = {"plugin", "source", "python",
                                                                     "stdio",  "grpc",   "person"};

struct AgentInfo {
  AgentKind kind = AgentKind::plugin;
  /// Changes when the agent's content does, and not with its path or the machine, so that runs resume and shards merge.
  std::string fingerprint;
  /// The id of the game that it plays; empty if that could not be learned.
  std::string game;
  bool confined = true;
  /// It may remember an instance, so an interrupted episode is a fault and never played again.
  bool remote = false;
  /// Set if it did not compile or load: every episode then ends as `build_error` with this detail.
  std::optional<std::string> build_error;
  /// Changes with the machine's software that it depends on. A stored failure counts only while this is the same.
  std::string software;
};

/// An agent that is built and ready. Many threads may begin episodes at once, each with its own `Worker`.
class Agent {
 public:
  virtual ~Agent() = default;

  virtual const AgentInfo& info() const = 0;
  /// Not called if there is a `build_error`. A failure of the agent to start is the first `act`'s fault.
  /// `setup`'s members and `worker` outlive the session.
  virtual std::unique_ptr<AgentSession> begin(Worker& worker, const EpisodeSetup& setup) const = 0;

  /// Throws if the machine has lost any of the agent's files, so that a fault is not its own.
  virtual void require_intact() const {}
};

}  // namespace arena::referee
