#include "plugins/minesweeper/strategy/champion.hpp"

#include <utility>

namespace arena::strategy {

Champion::Decision Champion::decide(const Knowledge& knowledge) {
  if (!counted_) return {roughly_safest(knowledge)};
  const std::vector<int> cells = odds_.worth_guessing(knowledge, effort_.free_cells);
  flips_.weigh(knowledge, odds_, cells, flipping_.next());
  if (const std::optional<int> cell = flips_.unavoidable()) return {*cell};
  if (std::optional<Decision> decision = search_endgame(knowledge)) return std::move(*decision);

  std::vector<Choice> ranking = look_ahead_.rank(knowledge, cells, looking_.next());
  if (ranking.empty()) return {odds_.safest(cells)};
  return {.cell = ranking.front().cell, .ranking = std::move(ranking)};
}

std::optional<Champion::Decision> Champion::search_endgame(const Knowledge& knowledge) {
  counting::Budget& budget = searching_.next();
  const std::optional<Region> region = find_region(knowledge, odds_, effort_.endgame_layouts, budget);
  if (!region) return std::nullopt;
  const std::optional<Endgame::Plan> plan = endgame_.solve(knowledge, *region, effort_.endgame, budget);
  if (!plan) return std::nullopt;
  if (std::ssize(region->cells) < knowledge.unknown_cells()) return Decision{plan->cell};
  return Decision{.cell = plan->cell, .win_chance = plan->wins / static_cast<double>(region->layouts.size())};
}

}  // namespace arena::strategy
