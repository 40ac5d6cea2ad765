#pragma once

#include <vector>

#include "arena/core/settings.hpp"
#include "arena/mms/lattice.hpp"
#include "arena/mms/stats.hpp"

namespace arena::games::mms {

/// The settings, as they come out for one maze.
struct Rules {
  DistanceUnit unit = DistanceUnit::cell;
  /// Moves, turns and resets.
  int move_limit = 0;
  /// Queries and drawing commands.
  int query_limit = 0;
  /// Queries with no movement between them, once a run has finished: such a program has nothing left to do.
  int idle_limit = 0;
  /// `wasReset` queries in a row, once a run has finished. Programs often sleep between them, so it is small.
  int poll_limit = 5;
};

std::vector<SettingSpec> setting_specs();

/// Throws `InputError` for a bad value.
Rules rules_for(const Maze& maze, const Settings& settings);

}  // namespace arena::games::mms
