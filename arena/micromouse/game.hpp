#pragma once

#include <memory>

#include "arena/core/game.hpp"

namespace arena::games::micromouse {

std::unique_ptr<Game> make_game();

}  // namespace arena::games::micromouse
