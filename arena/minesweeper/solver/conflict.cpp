#include "arena/minesweeper/solver/conflict.hpp"

#include <algorithm>

#include "arena/minesweeper/counting/counter.hpp"
#include "arena/minesweeper/counting/simplify.hpp"
#include "arena/minesweeper/solver/constraints.hpp"

namespace arena::games::minesweeper {
namespace {

/// Tries parts of a conflict, all within one budget.
class Narrower {
 public:
  Narrower(const Position& position, sat::Budget budget) : position_(position), budget_(budget) {}

  /// Leaves out ever shorter runs of clues, down to single ones.
  Conflict narrow(Conflict conflict) {
    if (conflict.with_count && is_conflict({conflict.clues, false})) conflict.with_count = false;
    const bool count_decided = !gave_up_;
    for (std::size_t run = std::max<std::size_t>(conflict.clues.size(), 1); run > 0; run /= 2) {
      gave_up_ = false;
      leave_out_runs(conflict, run);
    }
    conflict.minimal = count_decided && !gave_up_;
    return conflict;
  }

  /// A conflict from which nothing can be left out may still be a long way round, so this looks for a smaller one
  /// among the clues close to each of its own.
  Conflict look_nearby(const Conflict& conflict) {
    Conflict best = conflict;
    for (const int centre : conflict.clues) {
      if (best.clues.size() <= 1 || budget_.conflicts <= 0) break;
      const Conflict nearby{clues_sharing_cells_with(centre)};
      if (!is_conflict(nearby)) continue;
      const Conflict narrowed = narrow(nearby);
      if (narrowed.clues.size() < best.clues.size()) best = narrowed;
    }
    return best;
  }

 private:
  void leave_out_runs(Conflict& conflict, std::size_t run) {
    for (std::size_t first = 0; first < conflict.clues.size();) {
      if (budget_.conflicts <= 0) {
        gave_up_ = true;
        return;
      }
      Conflict rest = conflict;
      rest.clues.erase(rest.clues.begin() + first, rest.clues.begin() + std::min(first + run, rest.clues.size()));
      if (is_conflict(rest)) {
        conflict = std::move(rest);
      } else {
        first += run;
      }
    }
  }

  std::vector<int> clues_sharing_cells_with(int clue) const {
    std::vector<int> clues{clue};
    for (const int cell : position_.neighbours(clue)) {
      if (position_.cells[cell] != Position::hidden) continue;
      for (const int other : position_.neighbours(cell)) {
        if (position_.is_clue(other)) clues.push_back(other);
      }
    }
    std::ranges::sort(clues);
    clues.erase(std::unique(clues.begin(), clues.end()), clues.end());
    return clues;
  }

  /// False also where the budget runs out. Counting goes first, since arguments from the mine count are easy for it
  /// and hard for a SAT solver.
  bool is_conflict(const Conflict& candidate) {
    constexpr std::int64_t units_a_try = 5'000'000;
    constexpr std::int64_t units_a_conflict = 20'000;
    constexpr std::int64_t units_a_clue = 200;
    const counting::Problem problem = problem_of(position_, candidate.clues, candidate.with_count);
    counting::Budget units(units_a_try);
    const counting::Status status = counter_.count(counting::simplified(problem), units);
    const std::int64_t spent = units_a_try - units.left() + units_a_clue * problem.constraints() + position_.size();
    budget_.conflicts -= 1 + spent / units_a_conflict;
    if (status != counting::Status::too_hard) return status == counting::Status::inconsistent;
    const std::optional<bool> consistent = sat::is_consistent(problem, budget_);
    gave_up_ = gave_up_ || !consistent;
    return consistent == false;
  }

  const Position& position_;
  sat::Budget budget_;
  counting::Counter counter_;
  bool gave_up_ = false;
};

}  // namespace

Conflict narrow_conflict(const Position& position, Conflict conflict, sat::Budget budget) {
  Narrower narrower(position, budget);
  return narrower.look_nearby(narrower.narrow(std::move(conflict)));
}

}  // namespace arena::games::minesweeper
