#pragma once

#include <cstddef>

#include "arena/core/keyed_stream.hpp"
#include "arena/maze/maze.hpp"

namespace arena::games::maze {

enum class Tiling { square, triangular };

struct Shape {
  Tiling tiling = Tiling::square;
  int rows = 1;
  int columns = 1;
  /// Several routes from start to finish instead of one; needs two rows and two columns.
  bool multi = false;
};

/// A connected maze that starts in its top row and finishes in its bottom row. Its coordinates are whole numbers, which
/// programs that read them as integers can take too.
Maze generate_maze(const Shape& shape, KeyedStream& random);

/// Takes these in turn: one room, start equal to finish, unreachable finish, disconnected parts, an odd cycle away from
/// the start, and a corridor too deep for a recursive search.
Maze generate_edge_case(std::size_t index, KeyedStream& random);

}  // namespace arena::games::maze
