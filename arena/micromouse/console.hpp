#pragma once

#include <memory>
#include <string_view>

#include "arena/core/game_tools.hpp"

namespace arena::games::micromouse {

/// A person's seat. It draws only the walls that the mouse has sensed, and spends no step on a mistyped key.
std::unique_ptr<Console> make_console(std::string_view briefing);

}  // namespace arena::games::micromouse
