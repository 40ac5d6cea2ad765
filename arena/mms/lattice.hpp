#pragma once

#include "arena/micromouse/maze.hpp"

namespace arena::games::mms {

using micromouse::Cell;
using micromouse::HalfCell;
using micromouse::Maze;

/// Where the mouse is and how it faces. It starts in the middle of (0,0), facing north.
struct Pose {
  HalfCell place;
  /// Eighths of a turn, clockwise from north.
  int heading = 0;

  Pose turned(int eighths_clockwise) const { return {place, (heading + eighths_clockwise) & 7}; }
  Pose advanced(int half_steps) const;
  /// As in mms, an edge belongs to the cell north or east of it.
  Cell cell() const { return {place.x / 2, place.y / 2}; }

  bool operator==(const Pose&) const = default;
};

/// How many half-steps, up to `most`, can be taken from `pose` before a wall or a post.
int free_half_steps(const Maze& maze, Pose pose, int most);

/// `maze` as mms plays it: from (0,0) to the centre, whatever its file marks.
Maze with_mms_marks(Maze maze);

}  // namespace arena::games::mms
