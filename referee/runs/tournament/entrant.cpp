#include "referee/runs/tournament/entrant.hpp"

#include "arena/core/hash.hpp"

namespace arena::referee {

StoredEntrant Entrant::stored() const {
  const AgentInfo& info = agent->info();
  constexpr std::size_t kept_bytes = 8;
  // A failure to build stands for as long as building fails alike, which is tried in every run.
  const Digest software = info.build_error ? hash_of({"unbuilt", *info.build_error}) : hash_of({info.software});
  return {0,
          name,
          info.fingerprint,
          params,
          info.kind,
          info.confined,
          info.remote ? "" : std::string(bytes_of(software).substr(0, kept_bytes))};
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
