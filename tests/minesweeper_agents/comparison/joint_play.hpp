#pragma once

#include <span>
#include <vector>

#include "tests/minesweeper_agents/comparison/candidate.hpp"
#include "tests/minesweeper_agents/table.hpp"

namespace arena::strategy {

/// What one candidate made of one board.
struct Result {
  bool won = false;
  /// Has the mean that is wanted, with less variance than `won`.
  double score = 0;
  int departures = 0;  ///< From the guesses of the first candidate.
  double guessing_seconds = 0;
};

/// Plays every candidate to the end, together for as long as they agree. The score is the win less the luck of each
/// guess.
std::vector<Result> play_out(const Table& table, std::span<const Candidate> candidates);

/// Plays the first candidate alone, and asks the others what they would guess. The score is what their guesses would
/// gain in the eyes of `judge`. That has far less variance than playing out, but it shares the judge's errors.
std::vector<Result> play_judged(Table table, std::span<const Candidate> candidates, const Candidate& judge);

}  // namespace arena::strategy
