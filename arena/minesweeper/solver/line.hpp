#pragma once

#include <cstdint>

#include "arena/minesweeper/solver/solution.hpp"

namespace arena::games::minesweeper {

/// What the cells of a line so far say about the last of them and the next. These six states recognise the lines
/// that are consistent, with any number of mines.
enum class LineState : std::uint8_t {
  /// The last cell is safe, and the next may be anything. A line begins in this state.
  after_safe,
  after_mine,
  /// The last cell is hidden, and may be either.
  after_either,
  /// The last cell is a clue that has all of its mines.
  needs_safe,
  /// The last cell is a clue that lacks one mine.
  needs_mine,
  dead,
};

/// The automaton's step, on a clue, `Position::hidden` or `Position::flagged`.
LineState next_state(LineState state, int cell);
/// Whether a line may end in this state.
bool accepts(LineState state);

/// Answers everything about a position that `is_line`, in a few passes and one binomial coefficient.
/// Its conflict has not been narrowed.
Solution solve_line(const Position& position);

}  // namespace arena::games::minesweeper
