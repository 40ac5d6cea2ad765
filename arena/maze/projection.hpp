#pragma once

#include <optional>
#include <vector>

#include "arena/maze/layout.hpp"

namespace arena::games::maze {

/// In pixels.
inline constexpr double usual_spacing = 48, longest_side = 2400, margin = 24;

/// Where each room is in the picture.
struct Projection {
  std::vector<Point> centres;
  /// The usual distance between neighbours.
  double spacing = usual_spacing;
  Point size;
};

/// `walled` is the maze's lattice, if that is square.
Projection project(const Maze& maze, const std::optional<Lattice>& walled);

}  // namespace arena::games::maze
