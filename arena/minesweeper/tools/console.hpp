#pragma once

#include <memory>
#include <string_view>

#include "arena/core/game_tools.hpp"

namespace arena::games::minesweeper {

std::unique_ptr<Console> make_console(std::string_view briefing);

}  // namespace arena::games::minesweeper
