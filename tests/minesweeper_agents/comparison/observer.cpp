#include "tests/minesweeper_agents/comparison/observer.hpp"

#include "arena/core/errors.hpp"

namespace arena::strategy {

void Observer::deduce(Knowledge& knowledge) {
  counting::Budget budget;
  if (!odds_.update(knowledge, budget)) throw InputError("such a board is too tangled to count; use `arena run`");
}

void Observer::consider(const Knowledge& knowledge, std::span<const int> guesses) {
  cells_ = odds_.worth_guessing(knowledge, judge_.effort.free_cells);
  for (const int cell : guesses) {
    if (std::ranges::find(cells_, cell) == cells_.end()) cells_.push_back(cell);
  }
  counting::Budget budget;
  flips_.weigh(knowledge, odds_, cells_, budget);
  worths_.clear();
}

double Observer::luck(const Table& table, int cell) {
  const Appraisal appraisal = appraiser_.appraise(table, odds_.problem(), odds_.counter(), cell);
  return flips_.survival() * flips_.relief(cell) * (appraisal.found - appraisal.expected);
}

double Observer::advantage(const Knowledge& knowledge, int cell, int other) {
  if (cell == other) return 0;
  if (worths_.empty()) solve_endgame(knowledge);
  for (const int guess : {cell, other}) {
    if (!worths_.contains(guess)) worths_[guess] = worth(knowledge, guess);
  }
  return worths_[cell] && worths_[other] ? *worths_[cell] - *worths_[other] : 0;
}

void Observer::solve_endgame(const Knowledge& knowledge) {
  counting::Budget budget;
  solved_ = whole_region(knowledge, odds_, judge_.effort.endgame_layouts, budget);
  if (solved_ && !endgame_.solve(knowledge, *solved_, {1, judge_.effort.endgame.later}, budget)) solved_.reset();
}

std::optional<double> Observer::worth(const Knowledge& knowledge, int cell) {
  counting::Budget budget;
  if (solved_) {
    const auto index = std::ranges::find(solved_->cells, cell) - solved_->cells.begin();
    const std::optional<int> wins = endgame_.wins_of(static_cast<int>(index), budget);
    return wins ? std::optional(*wins / static_cast<double>(solved_->layouts.size())) : std::nullopt;
  }
  const std::optional<double> value = look_ahead_.value_of(knowledge, cells_, cell, budget);
  return value ? std::optional(flips_.survival() * *value) : std::nullopt;
}

}  // namespace arena::strategy
