#pragma once

#include <optional>
#include <string_view>

#include "arena/core/game.hpp"
#include "arena/minesweeper/rules/board.hpp"

namespace arena::games::minesweeper {

/// `beginner`, `beginner8`, `intermediate`, `expert` or `WxH/M`, each perhaps with `-noguess` or `-logic`.
/// Empty for any other name; throws `InputError` for a size or a number of mines that is out of range.
std::optional<Generator> generator_named(std::string_view name);

struct BoardSize {
  Grid grid;
  int mines = 0;
};

/// The same for `WxH/M` alone.
std::optional<BoardSize> board_size_named(std::string_view name);

}  // namespace arena::games::minesweeper
