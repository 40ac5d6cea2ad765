#pragma once

#include "arena/minesweeper/rules/minefield.hpp"
#include "arena/minesweeper/solver/position.hpp"

namespace arena::games::minesweeper {

/// What a player of `field` sees, with no flags.
Position position_of(const Minefield& field);

/// Exact logic counts the whole board each time it is stuck, which is too slow on a larger one.
inline constexpr int most_cells_for_exact_logic = 10'000;

enum class Logic {
  /// One clue at a time, and the mine count once every mine is known.
  single_point,
  /// Everything that follows from all the clues and the mine count, as far as a fixed budget can find it.
  exact,
};

/// Reveals cells that `logic` proves safe, until the game is won or none is left. Returns the position then reached,
/// with the mines that were proved as flags.
Position play_without_guessing(Minefield& field, Logic logic);

}  // namespace arena::games::minesweeper
