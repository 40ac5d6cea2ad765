#include "arena/minesweeper/solver/solution.hpp"

#include <algorithm>
#include <utility>

#include "arena/minesweeper/counting/exact.hpp"
#include "arena/minesweeper/solver/conflict.hpp"
#include "arena/minesweeper/solver/constraints.hpp"
#include "arena/minesweeper/solver/line.hpp"

namespace arena::games::minesweeper {
namespace {

Certainty certainty_of_seen(const Position& position, int cell) {
  return position.is_clue(cell) ? Certainty::safe : Certainty::mine;
}

Solution solve_by_counting(const Position& position, std::int64_t units) {
  const counting::ExactCount count = counting::count_exactly(problem_of(position), counting::Budget(units));
  if (count.status == counting::Status::too_hard) return {Method::counting};
  Solution solution{Method::counting, count.status == counting::Status::counted};
  if (!*solution.consistent) return solution;
  solution.layouts = count.layouts.get_str();

  // Neighbouring free cells share one number, and dividing numbers of this size is slow.
  const mpz_class* divided = nullptr;
  double quotient = 0;
  for (int cell = 0; cell < position.size(); ++cell) {
    if (position.cells[cell] != Position::hidden) {
      solution.certainties.push_back(certainty_of_seen(position, cell));
      solution.probabilities.push_back(position.is_clue(cell) ? 0 : 1);
      continue;
    }
    const mpz_class& mined = count.mined(cell);
    if (std::exchange(divided, &mined) != &mined) quotient = count.probability(cell);
    solution.probabilities.push_back(quotient);
    solution.certainties.push_back(certainty_of(mined, count.layouts));
  }
  return solution;
}

Solution solve_by_sat(const Position& position, sat::Budget budget) {
  const sat::Proof proof = sat::prove(problem_of(position), budget);
  Solution solution{Method::sat, proof.consistent};
  if (proof.consistent != true) return solution;
  for (int cell = 0; cell < position.size(); ++cell) {
    const bool hidden = position.cells[cell] == Position::hidden;
    solution.certainties.push_back(hidden ? proof.of(cell) : certainty_of_seen(position, cell));
  }
  if (solution.unique() == true) {
    solution.layouts = "1";
    for (const Certainty cell : solution.certainties) solution.probabilities.push_back(cell == Certainty::mine ? 1 : 0);
  }
  return solution;
}

Solution solve_by_method(const Position& position, const SolveOptions& options) {
  const Method method = options.method.value_or(position.is_line() ? Method::automaton : Method::counting);
  if (method == Method::automaton) return solve_line(position);
  if (method == Method::counting) {
    Solution counted = solve_by_counting(position, options.counting_units);
    if (counted.consistent || options.method) return counted;
  }
  return solve_by_sat(position, options.sat_budget);
}

}  // namespace

std::optional<bool> Solution::unique() const {
  if (consistent != true) return consistent;
  if (std::ranges::count(certainties, Certainty::either) > 0) return false;
  return decided() ? std::optional(true) : std::nullopt;
}

bool Solution::decided() const { return consistent && std::ranges::count(certainties, Certainty::undecided) == 0; }

Solution solve_position(const Position& position, const SolveOptions& options) {
  Solution solution = solve_by_method(position, options);
  if (solution.consistent == false) {
    solution.layouts = "0";
    const Conflict known = solution.conflict.value_or(Conflict{telling_clues(position), position.mines.has_value()});
    solution.conflict = narrow_conflict(position, known, options.sat_budget);
  }
  return solution;
}

}  // namespace arena::games::minesweeper
