#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "arena/minesweeper/counting/problem.hpp"

namespace arena::sat {

/// What holds for a hidden cell over all the layouts that fit.
enum class Certainty : std::uint8_t {
  undecided,  ///< The budget ran out first.
  safe,
  mine,
  either,
};

struct Proof {
  /// Empty if the budget ran out first. The rest means something only when this is true.
  std::optional<bool> consistent;
  /// By cell, up to the last that a constraint names.
  std::vector<Certainty> cells;
  /// What holds for every free cell.
  Certainty free_cells = Certainty::undecided;

  Certainty of(int cell) const { return cell < std::ssize(cells) ? cells[cell] : free_cells; }
};

/// A limit on work, which is the same on every machine. Building a formula and each question to the solver are charged
/// too, by the formula's size, so that a large position with no conflicts at all is still bounded.
struct Budget {
  std::int64_t conflicts = 200'000;
};

/// Whether any layout fits; empty if the budget runs out. What is spent is taken off `budget`.
std::optional<bool> is_consistent(const counting::Problem& problem, Budget& budget);

/// Decides as many cells as the budget allows. What is spent is taken off `budget`.
Proof prove(const counting::Problem& problem, Budget& budget);

}  // namespace arena::sat
