#pragma once

#include <span>
#include <string>
#include <vector>

#include "arena/minesweeper/counting/problem.hpp"
#include "arena/minesweeper/solver/position.hpp"

namespace arena::games::minesweeper {

/// The cells whose clues say something: those next to a hidden cell, and those that the flags around them contradict.
std::vector<int> telling_clues(const Position& position);

/// What `clues`, and the mine count if `with_count`, require of the hidden cells, which keep their indices as names.
counting::Problem problem_of(const Position& position, std::span<const int> clues, bool with_count);
counting::Problem problem_of(const Position& position);

/// The position as a DIMACS formula with one model for each layout. Variable i + 1 says that cell i is a mine.
/// Throws `InputError` if it would be too large.
std::string dimacs_of(const Position& position);

}  // namespace arena::games::minesweeper
