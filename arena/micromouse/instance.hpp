#pragma once

#include <optional>
#include <string>

#include "arena/core/game.hpp"
#include "arena/micromouse/maze.hpp"

namespace arena::games::micromouse {

/// The serialized Instance message.
std::string instance_data(const Maze& maze);

/// Throws `InputError` if the data is damaged.
Maze maze_of(const Instance& instance);

/// Why no mouse can be scored on this maze, if so.
std::optional<std::string> why_unplayable(const Maze& maze);

}  // namespace arena::games::micromouse
