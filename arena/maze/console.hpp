#pragma once

#include <memory>

#include "arena/core/game_tools.hpp"

namespace arena::games::maze {

/// Lets a person type the three lists of an answer under the numbered maze.
std::unique_ptr<Console> make_console();

}  // namespace arena::games::maze
