#include "plugins/minesweeper/strategy/safest.hpp"

#include <algorithm>

#include "plugins/minesweeper/strategy/promise.hpp"

namespace arena::strategy {

int Safest::guess(const Knowledge& knowledge) {
  if (!counted_) return roughly_safest(knowledge);
  const std::vector<int> cells = odds_.worth_guessing(knowledge, taste_.free_candidates);
  std::vector<Choice> candidates;
  candidates.reserve(cells.size());
  for (const int cell : cells) {
    candidates.push_back({cell, Impression().of(knowledge, odds_.counter(), cell, odds_.safety(cell))});
  }
  sort_best_first(candidates);

  counting::Budget& budget = tie_breaks_.next();
  what_if_.start_from(odds_.problem());
  Choice best{odds_.safest(cells), 0};
  double bar = 0;
  int tried = 0;
  for (const Choice& candidate : candidates) {
    const int cell = candidate.cell;
    if (candidate.value <= bar) break;
    if (odds_.safety(cell) <= best.value) continue;
    // An upper bound, until every number has been seen.
    double value = odds_.safety(cell);
    bool dead = true;
    what_if_.open_while(knowledge, odds_.counter(), cell, budget, [&](const counting::Counter& after, double chance) {
      dead = chance > 1 - 1e-9;
      value -= odds_.safety(cell) * chance * loss(knowledge, after, cell);
      return value > best.value;
    });
    if (budget.exhausted()) break;
    // A cell that can show only one number is all risk and no news.
    if (dead) continue;
    if (value > best.value) best = {cell, value};
    bar = std::max(bar, candidate.value * taste_.ratio);
    if (++tried == taste_.candidates) break;
  }
  return best.cell;
}

/// The share of its worth that a position is likely to lose to the next guess.
double Safest::loss(const Knowledge& knowledge, const counting::Counter& after, int opened) const {
  constexpr double negligible = 0.02;
  double stalls = 1;
  double next_risk = after.groups().free_cells() > 0 ? after.free_probability() : 0.5;
  bool in_doubt = false;
  for (const int cell : after.groups().named_cells()) {
    const double risk = after.probability(cell);
    if (risk > 0) {
      next_risk = std::min(next_risk, risk);
      in_doubt |= risk < 1;
    } else if (cell != opened) {
      const double promised = promise(knowledge, after, cell);
      if (promised > 0) stalls *= 1 - taste_.hope - taste_.hope_of_promise * promised;
      if (stalls < negligible) return 0;
    }
  }
  return in_doubt ? stalls * (taste_.cost_of_guess + taste_.cost_of_risk * next_risk) : 0;
}

}  // namespace arena::strategy
