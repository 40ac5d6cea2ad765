#pragma once

#include <vector>

#include "arena/core/playthrough.hpp"
#include "arena/micromouse/maze.hpp"

namespace arena::games::micromouse {

struct Step {
  /// 1 or 2.
  int run = 1;
  Cell from;
  Move move;
  Cell to;

  bool blocked() const { return move.length > 0 && from == to; }
};

/// What happened in an episode, for drawing it.
struct Trace {
  /// With the start and goals that were played.
  Maze maze;
  std::vector<Step> steps;
};

/// Referees the actions again.
Trace trace_of(const Playthrough& playthrough);

}  // namespace arena::games::micromouse
