#pragma once

#include <string>
#include <string_view>

#include "arena/core/source_file.hpp"
#include "arena/maze/maze.hpp"

namespace arena::games::maze {

bool looks_like_maze(const SourceFile& file);

struct MazeAndRest {
  Maze maze;
  /// What follows the last room, which is normally nothing or an answer. It points into the file.
  std::string_view rest;
};

/// Takes linear time and memory, whatever the header claims. Throws `InputError`.
MazeAndRest read_maze_and_rest(const SourceFile& file);

/// Passes over an answer after the maze, and refuses any other text there.
Maze read_maze(const SourceFile& file);

std::string write_maze(const Maze& maze);

}  // namespace arena::games::maze
