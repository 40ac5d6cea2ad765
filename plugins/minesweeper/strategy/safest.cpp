#include "plugins/minesweeper/strategy/safest.hpp"

#include <algorithm>

#include "plugins/minesweeper/strategy/outlook.hpp"

namespace arena::strategy {
namespace {

/// Certain progress is worth this share of a cell's safety.
constexpr double worth_of_progress = 0.1;
constexpr int most_candidates = 8;
constexpr int free_candidates = 6;

/// Only a little of the worth goes with the first safe cell, which may lead nowhere.
double progress(const counting::Counter& counter) {
  const auto is_safe = [&](int cell) { return counter.probability(cell) == 0; };
  const auto others = std::ranges::count_if(counter.groups().named_cells(), is_safe) - 1;
  if (others == 0) return 0;
  return others == 1 ? 0.75 : 1;
}

}  // namespace

int Safest::guess(const Knowledge& knowledge) {
  if (!counted_) return roughly_safest(knowledge);
  const std::vector<int> cells = odds_.worth_guessing(knowledge, free_candidates);
  std::vector<Choice> candidates;
  candidates.reserve(cells.size());
  for (const int cell : cells) {
    candidates.push_back({cell, odds_.safety(cell) * first_impression(knowledge, odds_.counter(), cell)});
  }
  sort_best_first(candidates);

  counting::Budget& budget = tie_breaks_.next();
  what_if_.start_from(odds_.problem());
  Choice best{odds_.safest(cells), 0};
  int tried = 0;
  for (const auto& [cell, impression] : candidates) {
    if (odds_.safety(cell) * (1 + worth_of_progress) <= best.value) continue;
    double expected = 0;
    const int numbers =
        what_if_.open(knowledge, odds_.counter(), cell, budget,
                      [&](const counting::Counter& after, double chance) { expected += chance * progress(after); });
    if (budget.exhausted()) break;
    // A cell that can show only one number is all risk and no news.
    if (numbers < 2) continue;
    const double value = odds_.safety(cell) * (1 + worth_of_progress * expected);
    if (value > best.value) best = {cell, value};
    if (++tried == most_candidates) break;
  }
  return best.cell;
}

}  // namespace arena::strategy
