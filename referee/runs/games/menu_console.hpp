#pragma once

#include <memory>
#include <string_view>

#include "arena/core/game_tools.hpp"

namespace arena::referee {

/// A person's seat at any game from outside: it shows the observation, and takes an action that is picked or typed.
std::unique_ptr<Console> make_menu_console(std::string_view briefing, bool open_actions);

}  // namespace arena::referee
