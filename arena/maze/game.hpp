#pragma once

#include <memory>

#include "arena/core/game.hpp"

namespace arena::games::maze {

std::unique_ptr<Game> make_game();

}  // namespace arena::games::maze
