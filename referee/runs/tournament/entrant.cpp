#include "referee/runs/tournament/entrant.hpp"

namespace arena::referee {

StoredEntrant Entrant::stored() const {
  const AgentInfo& info = agent->info();
  return {0, name, info.fingerprint, params, info.kind, info.confined};
}

Limits limits_for(const Game& game, std::optional<double> cpu_seconds, std::optional<std::size_t> memory_mib,
                  std::optional<double> wall_seconds) {
  Limits limits;
  limits.cpu_seconds = cpu_seconds.value_or(game.info().cpu_seconds);
  limits.wall_seconds = wall_seconds.value_or(3 * limits.cpu_seconds + 5);
  limits.memory_mib = memory_mib.value_or(game.info().memory_mib);
  return limits;
}

}  // namespace arena::referee
