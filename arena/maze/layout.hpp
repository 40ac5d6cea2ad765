#pragma once

#include <optional>
#include <vector>

#include "arena/maze/maze.hpp"

namespace arena::games::maze {

struct Box {
  Point least;
  Point greatest;
};

/// `places` is not empty.
Box box_around(const std::vector<Point>& places);

/// The rooms in rows and columns, for a maze whose hallways all join nearby rooms, as square and triangular ones do.
struct Lattice {
  struct Site {
    int column = 0;
    int row = 0;
  };

  int columns = 0;
  int rows = 0;
  /// One for each room.
  std::vector<Site> sites;
  /// Whether every hallway joins two sites that share a side, so that the maze can be drawn by its walls.
  bool square = false;
};

/// Empty if the maze's coordinates fit no lattice.
std::optional<Lattice> find_lattice(const Maze& maze);

}  // namespace arena::games::maze
