#include "referee/agents/grpc/remote_agent.hpp"

#include <fmt/core.h>

#include <thread>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/grpc/connection.hpp"
#include "referee/agents/grpc/outage.hpp"

namespace arena::referee {
namespace {

constexpr std::chrono::milliseconds pause_between_tries(100);

class UnreachableSession final : public AgentSession {
 public:
  Reply act(std::string_view /*observation*/) override {
    return Fault{Verdict::crashed, "the agent's server had gone away, and did not come back in time"};
  }
  SessionReport finish() override { return {}; }
};

class RemoteAgent final : public Agent {
 public:
  RemoteAgent(Endpoint endpoint, std::string game)
      : endpoint_(std::move(endpoint)),
        // Its code cannot be seen and its address may change, so only the entrant's name identifies it.
        info_{.kind = AgentKind::grpc,
              .fingerprint = "remote",
              .game = std::move(game),
              .confined = false,
              .remote = true},
        outage_(std::chrono::round<Outage::Clock::duration>(std::chrono::duration<double>(endpoint_.wait_seconds))) {}

  const AgentInfo& info() const override { return info_; }

  /// A connection may have died unnoticed. Asking first, before anything of the instance is told, makes it safe to try
  /// again, so that a restart costs only the episodes that were being played.
  std::unique_ptr<AgentSession> begin(Worker& worker, const EpisodeSetup& setup) const override {
    const std::string key =
        fmt::format("{} {} {}", endpoint_.text(), static_cast<const void*>(this), setup.limits.action_mib);
    for (auto began = Outage::Clock::now(); outage_.worth_trying(began); began = Outage::Clock::now()) {
      const auto& connection =
          worker.resource<Connection>(key, [&] { return std::make_shared<Connection>(endpoint_, setup.limits); });
      if (is_ready(connection)) {
        outage_.succeeded();
        return connection.play(setup);
      }
      worker.drop(key);
      if (!outage_.failed(began, Outage::Clock::now())) break;
      std::this_thread::sleep_for(pause_between_tries);
    }
    return std::make_unique<UnreachableSession>();
  }

 private:
  bool is_ready(const Connection& connection) const {
    const auto answer = connection.describe();
    const auto* description = std::get_if<RemoteIdentity>(&answer);
    return description != nullptr && description->game == info_.game;
  }

  Endpoint endpoint_;
  AgentInfo info_;
  mutable Outage outage_;
};

}  // namespace

std::shared_ptr<const Agent> connect_agent(Endpoint endpoint, const Game* game, const GameRegistry& games) {
  const auto answer = Connection(endpoint, Limits{}).describe();
  if (const auto* unusable = std::get_if<Unusable>(&answer)) throw InputError(endpoint.text(), 0, unusable->reason);
  const auto& [name, played] = std::get<RemoteIdentity>(answer);
  if (game != nullptr ? played != game->info().id && played != game->info().protocol()
                      : games.find(played) == nullptr && played != custom_protocol) {
    const std::string wanted = game != nullptr ? game->info().id : "one of " + join(games.ids(), ", ");
    throw InputError(endpoint.text(), 0,
                     fmt::format("the agent there, '{}', plays '{}', not {}", name, played, wanted));
  }
  return std::make_shared<RemoteAgent>(std::move(endpoint), played);
}

}  // namespace arena::referee
