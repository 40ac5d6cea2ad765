#pragma once

#include <optional>

#include "arena/maze/maze.hpp"

// Every search here takes linear time and memory, and none recurses.
namespace arena::games::maze {

/// The path found by always trying neighbours in their listed order; empty if the finish is unreachable.
Rooms depth_first_path(const Maze& maze);

/// Empty if the finish is unreachable.
Rooms shortest_path(const Maze& maze);

struct TwoColouring {
  /// In rising order, the rooms that share a colour with the lowest room of their connected part.
  /// Empty if there is an odd cycle.
  Rooms rooms;
  /// A hallway of an odd cycle, if there is one.
  std::optional<Hallway> on_odd_cycle;
};

TwoColouring two_colouring(const Maze& maze);

Answer solve(const Maze& maze);

}  // namespace arena::games::maze
