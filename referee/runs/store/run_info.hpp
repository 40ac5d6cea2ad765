#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "arena/core/settings.hpp"
#include "referee/agents/agent.hpp"
#include "referee/runs/store/pairing.hpp"

namespace arena::referee {

/// All that decides a record besides its entrant and instance. Records made under other conditions are kept apart.
struct Conditions {
  std::string game;
  Settings settings;
  Limits limits;
  bool sandbox = true;
  bool reuse_process = false;
  /// The `Provenance::description` of a game from outside.
  std::string rules;
};

/// `settings` are complete.
Conditions conditions_for(const Game& game, Settings settings, const Limits& limits, bool sandbox = true,
                          bool reuse_process = false);

/// A fixed share of the instances: `index` of `count`, from 1.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;

  bool holds(std::size_t position) const { return position % count == index - 1; }
};

/// The tournament that a run folder currently shows.
struct RunInfo {
  std::string title;
  Conditions conditions;
  /// Equal for two runs with the same instances in the same order.
  std::string set_fingerprint;
  /// Empty unless the instances come from a secret.
  std::string secret_fingerprint;
  Shard shard;
  /// The mechanisms that held the agents.
  std::string confinement;
  PairingPlan plan;
};

/// The stored forms. Equal values give equal text.
std::string to_stored(const Settings& settings);
std::string to_stored(const Conditions& conditions);
Settings stored_settings(std::string_view json);
Conditions stored_conditions(std::string_view json);

}  // namespace arena::referee
