#pragma once

#include <map>

#include "tests/minesweeper_agents/appraisal.hpp"
#include "tests/minesweeper_agents/comparison/candidate.hpp"
#include "tests/minesweeper_agents/table.hpp"

namespace arena::strategy {

/// Makes the moves that need no guess, and says what the guesses were worth and how lucky they were.
class Observer {
 public:
  /// It thinks as `judge` does, which must outlive it.
  explicit Observer(const Candidate& judge)
      : judge_(judge), look_ahead_(odds_, flips_, judge.model, judge.effort.look_ahead), appraiser_(judge.model) {}
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;

  /// Throws `InputError` if the board is too tangled to count.
  void deduce(Knowledge& knowledge);

  /// Prepares for the two questions below, about any of `guesses`, in the position of the last `deduce`.
  void consider(const Knowledge& knowledge, std::span<const int> guesses);
  /// How much better the guess turns out on this board than it does on average. Whatever the model, its mean is zero.
  double luck(const Table& table, int cell);
  /// The chance of winning that `cell` gains over `other`: by a search to the end if that is in reach, and otherwise by
  /// a look ahead. 0 if one of them can teach nothing.
  double advantage(const Knowledge& knowledge, int cell, int other);

 private:
  std::optional<double> worth(const Knowledge& knowledge, int cell);
  void solve_endgame(const Knowledge& knowledge);

  const Candidate& judge_;
  Odds odds_;
  CoinFlips flips_;
  LookAhead look_ahead_;
  Appraiser appraiser_;
  Endgame endgame_;
  std::vector<int> cells_;
  std::optional<Region> solved_;
  std::map<int, std::optional<double>> worths_;
};

}  // namespace arena::strategy
