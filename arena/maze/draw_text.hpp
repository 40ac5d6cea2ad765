#pragma once

#include <optional>
#include <string>

#include "arena/maze/canvas.hpp"
#include "arena/maze/scene.hpp"

namespace arena::games::maze {

/// The maze with its room numbers, or its list of hallways where its coordinates fit no lattice. The rooms of `marks`,
/// which are those of `part`, are coloured. Empty if the maze is too large for a terminal.
std::optional<Canvas> draw_numbered(const Maze& maze, const Marks& marks, Part part);

/// The numbered maze, a small picture of each part of the answer, and their captions.
std::string draw_text(const Scene& scene, bool colour);

}  // namespace arena::games::maze
