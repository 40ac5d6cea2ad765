#pragma once

#include <optional>
#include <string_view>

#include "arena/core/game.hpp"

namespace arena::games::minesweeper {

/// `beginner`, `beginner8`, `intermediate`, `expert` or `WxH/M`, each perhaps with `-noguess` or `-logic`.
/// Empty for any other name; throws `InputError` for a size or a number of mines that is out of range.
std::optional<Generator> generator_named(std::string_view name);

}  // namespace arena::games::minesweeper
