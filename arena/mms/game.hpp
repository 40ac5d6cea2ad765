#pragma once

#include <memory>

#include "arena/core/game.hpp"

namespace arena::games::mms {

std::unique_ptr<Game> make_game();

}  // namespace arena::games::mms
