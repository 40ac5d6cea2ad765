#pragma once

#include <cmath>
#include <deque>
#include <span>
#include <vector>

#include "arena/minesweeper/counting/counter.hpp"
#include "plugins/minesweeper/strategy/knowledge.hpp"

namespace arena::strategy {

/// Supposes cells opened, one on top of another, and counts each position that may follow.
class WhatIf {
 public:
  void start_from(const counting::Problem& problem) { problem_ = problem; }

  /// With the suppositions.
  const counting::Problem& problem() const { return problem_; }
  /// The cells supposed open, the latest last.
  std::span<const int> opened() const { return opened_; }

  /// The mines supposed among the unknown neighbours of the latest.
  int latest_mines() const { return problem_.mines_of(problem_.constraints() - 1); }

  /// Calls `visit(counter, chance)` for each number that `cell` can show, with the chance of that number if the cell is
  /// safe. `now` has counted the position as it stands. `visit` may open more cells. Gives how many numbers there were,
  /// which means nothing once the budget has run out; 0 for a cell with no unknown neighbour.
  template <class Visit>
  int open(const Knowledge& knowledge, const counting::Counter& now, int cell, counting::Budget& budget, Visit visit) {
    return open_while(knowledge, now, cell, budget, [&](const counting::Counter& after, double chance) {
      visit(after, chance);
      return true;
    });
  }

  /// The same until `visit` gives false.
  template <class Visit>
  int open_while(const Knowledge& knowledge, const counting::Counter& now, int cell, counting::Budget& budget,
                 Visit visit) {
    const Neighbours around = knowledge.unknown_around(cell);
    if (around.empty()) return 0;
    if (counters_.size() == opened_.size()) counters_.emplace_back();
    counting::Counter& counter = counters_[opened_.size()];
    // A cell that is known to be safe is no part of the problem.
    const bool in_doubt = knowledge.unknown(cell);
    const double log_safe_layouts = now.log_layouts() + (in_doubt ? std::log1p(-now.probability(cell)) : 0);
    const int known = problem_.constraints();
    opened_.push_back(cell);
    if (in_doubt) problem_.require_cell(cell, false);
    problem_.require(around, 0);

    int numbers = 0;
    const bool prepared = counter.probe(problem_, budget) == counting::Status::counted;
    for (int mines = 0; prepared && mines <= around.size(); ++mines) {
      if (counter.count_if(mines, budget) != counting::Status::counted) continue;
      problem_.truncate(problem_.constraints() - 1);
      problem_.require(around, mines);
      ++numbers;
      if (!visit(counter, std::exp(counter.log_layouts() - log_safe_layouts))) break;
    }
    problem_.truncate(known);
    opened_.pop_back();
    return numbers;
  }

 private:
  counting::Problem problem_;
  std::vector<int> opened_;
  std::deque<counting::Counter> counters_;  ///< One for each cell supposed open.
};

}  // namespace arena::strategy
