#pragma once

#include <string>
#include <string_view>

#include "arena/core/game.hpp"
#include "arena/micromouse/maze.hpp"

namespace arena::games::micromouse {

/// Whether `file` has the look of any of the five formats, even if it has mistakes.
bool looks_like_maze(const SourceFile& file);

/// Tells the format by content. Throws `InputError` with line and cause.
Maze read_maze(const SourceFile& file);

/// `format` is "numeric", "square", "drawing", "num" or "binary".
/// Throws an `InputError` about the maze called `name` if the format would lose any of it.
WrittenFile write_maze(const Maze& maze, const std::string& name, std::string_view format);

}  // namespace arena::games::micromouse
