#pragma once

#include <span>
#include <vector>

#include "arena/minesweeper/counting/counter.hpp"
#include "plugins/minesweeper/strategy/knowledge.hpp"

namespace arena::strategy {

/// The exact chance that each unknown cell is a mine.
class Odds {
 public:
  /// Counts the layouts, and settles in `knowledge` every cell that is certain. If none of those is safe, the odds
  /// then describe the cells still unknown. False if the budget ran out.
  bool update(Knowledge& knowledge, counting::Budget& budget);

  const counting::Problem& problem() const { return problem_; }
  const counting::Counter& counter() const { return counter_; }
  double log_layouts() const { return counter_.log_layouts(); }
  double risk(int cell) const { return counter_.probability(cell); }
  double safety(int cell) const { return 1 - risk(cell); }
  int safest(std::span<const int> cells) const;
  /// The unknown cells next to a number. The others are *free*, and all have the same risk.
  std::span<const int> frontier() const { return counter_.groups().named_cells(); }
  bool is_free(int cell) const { return counter_.groups().is_free(cell); }

  /// The frontier, and up to `free_cells` free cells. Those with the fewest free neighbours are the likeliest to show a
  /// number that settles something, and of those that are alike one is enough.
  std::vector<int> worth_guessing(const Knowledge& knowledge, int free_cells) const;

 private:
  counting::Problem problem_;
  counting::Counter counter_;
};

/// Settles the cells that `counter` has found certain, and all that follows from single numbers. False if there is
/// none.
bool settle_certain_cells(Knowledge& knowledge, const counting::Counter& counter);

struct Choice {
  int cell;
  double value;
};

/// Equal values go by cell, so the order is the same everywhere.
void sort_best_first(std::vector<Choice>& choices);

/// A guess that needs no counting: the cell whose most alarming number is the least so.
int roughly_safest(const Knowledge& knowledge);

}  // namespace arena::strategy
