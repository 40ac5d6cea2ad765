#pragma once

#include <memory>
#include <string>

#include "referee/agents/agent.hpp"
#include "referee/runs/store/store.hpp"

namespace arena::referee {

/// An agent under a name, with its params.
struct Entrant {
  std::string name;
  Settings params;
  std::shared_ptr<const Agent> agent;

  /// With no id yet.
  StoredEntrant stored() const;
};

/// A game's own limits, with the user's changes. The wall-clock backstop follows the CPU limit unless it is given.
Limits limits_for(const Game& game, std::optional<double> cpu_seconds = {}, std::optional<std::size_t> memory_mib = {},
                  std::optional<double> wall_seconds = {});

}  // namespace arena::referee
