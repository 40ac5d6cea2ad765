#pragma once

#include <optional>

#include "arena/core/keyed_stream.hpp"
#include "arena/minesweeper/rules/board.hpp"

namespace arena::games::minesweeper {

/// A board that logic alone finishes from its start cell, which is a zero. There must be room for that opening.
/// Empty if a bounded search finds none, which happens when the mines are very dense.
std::optional<Board> no_guess_board(const Grid& grid, int mines, KeyedStream& random);

/// The same, and single-point logic cannot finish it.
std::optional<Board> logic_puzzle(const Grid& grid, int mines, KeyedStream& random);

}  // namespace arena::games::minesweeper
