#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "arena/core/source_file.hpp"
#include "arena/micromouse/maze.hpp"

namespace arena::games::micromouse {

/// What a file says of one cell, before it is held against its neighbours.
struct CellSides {
  /// The `bit_of` each open side.
  unsigned open = 0;
  std::size_t line = 0;
};

/// A maze of the size that `line` of the file claims. Refuses one past the limits before allocating it.
Maze walled_maze(const SourceFile& file, std::size_t line, std::int64_t width, std::int64_t height);

/// Opens `maze` as `sides` says, which is in the order of `Maze::cells`.
/// Refuses a gap in the outer wall, and neighbours that disagree.
void open_sides(const SourceFile& file, const std::vector<CellSides>& sides, Maze& maze);

}  // namespace arena::games::micromouse
