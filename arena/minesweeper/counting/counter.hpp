#pragma once

#include <vector>

#include "arena/minesweeper/counting/diagram.hpp"
#include "arena/minesweeper/counting/problem.hpp"
#include "arena/minesweeper/counting/tally.hpp"

namespace arena::counting {

/// Counts layouts in floating point, to about 12 digits. A probability is exactly 0 or 1 when, and only when, the cell
/// is certain. Keep one counter for many problems: once it has grown, it allocates nothing.
class Counter {
 public:
  Status count(const Problem& problem, Budget& budget);

  /// Prepares to count `problem` for each number of mines that its last constraint could hold, which is much quicker
  /// than counting afresh for each. That constraint must name a cell. `Status::counted` means that `count_if` may
  /// follow.
  Status probe(const Problem& problem, Budget& budget);
  Status count_if(int mines, Budget& budget);

  // The results of the last count, if it gave `Status::counted`.

  /// The natural logarithm of the number of layouts.
  double log_layouts() const { return log_layouts_; }
  /// The chance that a hidden cell is a mine.
  double probability(int cell) const { return probabilities_[groups().group_of(cell) + 1]; }
  /// The same for every free cell; 0 if there is none.
  double free_probability() const { return probabilities_.front(); }
  const Groups& groups() const { return diagram_.groups(); }

 private:
  Status prepare(const Problem& problem, bool probe, Budget& budget);
  Status finish(Budget& budget);
  template <class Real>
  Status finish_with(Tally<Real>& tally, Budget& budget);
  double log_binomial(int cells, int mines);

  Diagram diagram_;
  Tally<double> tally_;
  Tally<long double> wide_tally_{16};  ///< For counts beyond the range of a double.
  std::vector<double> probabilities_;  ///< Of the free cells, and then of each group.
  std::vector<double> log_factorials_;
  double log_layouts_ = 0;
};

}  // namespace arena::counting
