#pragma once

#include <cstddef>

#include "arena/maze/maze.hpp"

namespace arena::games::maze {

/// Where a wrong part of an answer goes wrong.
struct FirstWrong {
  /// The entry at which the mistake that `judge` names is made, or the list's size if it lies in what is left out.
  std::size_t index = 0;
  /// The rooms to point at: none, one, or the two ends of a step or a hallway.
  Rooms rooms;
};

/// Only for a list that `judge` found wrong. A path that is too long goes wrong at its first detour.
FirstWrong first_wrong(const Maze& maze, Part part, const Rooms& list);

}  // namespace arena::games::maze
