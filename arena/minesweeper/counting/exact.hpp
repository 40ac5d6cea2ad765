#pragma once

#include <gmpxx.h>

#include <vector>

#include "arena/minesweeper/counting/problem.hpp"

namespace arena::counting {

/// The numbers mean something only with `Status::counted`, except that an inconsistent problem has 0 layouts.
struct ExactCount {
  Status status = Status::too_hard;
  mpz_class layouts;

  /// The layouts in which a hidden cell, free or not, is a mine.
  const mpz_class& mined(int cell) const {
    return mined_by_class[cell < static_cast<int>(class_of_cell.size()) ? class_of_cell[cell] : 0];
  }
  double probability(int cell) const;

  /// Interchangeable cells share one number. Class 0 is that of the free cells.
  std::vector<int> class_of_cell;
  std::vector<mpz_class> mined_by_class;
};

/// Counts in integers of any size. It needs the library `arena_minesweeper_counting_exact`, which brings in GMP.
ExactCount count_exactly(const Problem& problem, Budget budget = Budget());

}  // namespace arena::counting
