#include "plugins/minesweeper/strategy/look_ahead.hpp"

#include <algorithm>
#include <iterator>

namespace arena::strategy {
namespace {

using counting::Counter;

constexpr int cost_of_judging = 500;
constexpr int cost_of_a_cell = 60;

}  // namespace

std::vector<Choice> LookAhead::rank(const Knowledge& knowledge, std::span<const int> cells, counting::Budget& budget) {
  start_from(cells);
  const Scene scene{knowledge, budget};
  std::vector<Choice> choices = try_guesses(scene, odds_.counter(), cells, effort_.first);
  deepen(scene, choices);
  return choices;
}

std::optional<double> LookAhead::value_of(const Knowledge& knowledge, std::span<const int> cells, int cell,
                                          counting::Budget& budget) {
  start_from(cells);
  const std::optional<double> value = value_of_opening({knowledge, budget}, odds_.counter(), cell, effort_.reach);
  if (!value || budget.exhausted()) return std::nullopt;
  return eased_safety(odds_.counter(), cell) * *value;
}

void LookAhead::start_from(std::span<const int> cells) {
  what_if_.start_from(odds_.problem());
  free_cells_.clear();
  std::ranges::copy_if(cells, std::back_inserter(free_cells_), [&](int cell) { return odds_.is_free(cell); });
}

/// Leaves `choices` as they were if there is no contest or the budget runs out.
void LookAhead::deepen(const Scene& scene, std::vector<Choice>& choices) {
  const Breadth breadth = effort_.contenders;
  std::vector<Choice> contenders;
  for (const Choice& choice : choices) {
    if (choice.value < choices.front().value * breadth.ratio || std::ssize(contenders) == breadth.most) break;
    // Guesses of the very same value are mirror images, and one stands for all.
    if (contenders.empty() || contenders.back().value - choice.value > 1e-7) contenders.push_back(choice);
  }
  if (contenders.size() < 2) return;
  const Counter& now = odds_.counter();
  for (auto& [cell, value] : contenders) {
    value = eased_safety(now, cell) * value_of_opening(scene, now, cell, effort_.reach).value_or(0);
  }
  if (scene.budget.exhausted()) return;
  sort_best_first(contenders);
  choices = contenders;
}

/// Looks one cell ahead. Best first.
std::vector<Choice> LookAhead::try_guesses(const Scene& scene, const Counter& now, std::span<const int> cells,
                                           Breadth breadth) {
  std::vector<Choice> impressions;
  for (const int cell : cells) {
    if (is_certain(now.probability(cell))) continue;
    impressions.push_back({cell, effort_.impression.of(scene.knowledge, now, cell, eased_safety(now, cell))});
  }
  sort_best_first(impressions);

  std::vector<Choice> choices;
  double bar = 0;
  for (const auto& [cell, impression] : impressions) {
    if (impression <= bar || std::ssize(choices) == breadth.most) break;
    const std::optional<double> value = value_of_opening(scene, now, cell, 0);
    if (scene.budget.exhausted()) break;
    if (!value) continue;
    choices.push_back({cell, eased_safety(now, cell) * *value});
    bar = std::max(bar, impression * breadth.ratio);
  }
  sort_best_first(choices);
  return choices;
}

/// The prospects if `cell` proves safe. Nothing for a dead cell: one that can show only one number.
std::optional<double> LookAhead::value_of_opening(const Scene& scene, const Counter& now, int cell, double reach) {
  const std::size_t depth = what_if_.opened().size();
  if (levels_.size() == depth) levels_.emplace_back();
  Frontier& frontier = levels_[depth].frontier;
  Survey& survey = levels_[depth].survey;
  scene.budget.spend(scene.knowledge.size() / 2);
  bool first = true;
  double value = 0;
  double latest = 0;
  const int numbers = what_if_.open(scene.knowledge, now, cell, scene.budget, [&](const Counter& after, double chance) {
    if (!first && chance < effort_.rare) {
      value += chance * latest;
      return;
    }
    if (std::exchange(first, false))
      frontier.assign(scene.knowledge, what_if_.problem(), after.groups(), what_if_.opened());
    scene.budget.spend(cost_of_judging + cost_of_a_cell * std::ssize(frontier.places()));
    latest = value_of_position(scene, after, survey.take(scene.knowledge, after, frontier), reach * chance);
    value += chance * latest;
  });
  return numbers > 1 ? std::optional(value) : std::nullopt;
}

double LookAhead::value_of_position(const Scene& scene, const Counter& now, const Outlook& outlook, double reach) {
  std::optional<double> value;
  if (reach >= 1 && std::ssize(what_if_.opened()) < effort_.most_cells_supposed) {
    if (outlook.safe_cells == 0) {
      value = value_of_being_stuck(scene, now, reach);
    } else if (outlook.safe_cells <= effort_.most_safe_cells) {
      value = value_of_opening(scene, now, outlook.best_safe_cell, reach);
    }
  }
  return value ? *value : activity_.prospects(model_, outlook);
}

std::optional<double> LookAhead::value_of_being_stuck(const Scene& scene, const Counter& now, double reach) {
  if (reach < effort_.reach_of_replies) return std::nullopt;
  const counting::Groups& groups = now.groups();
  std::vector<int> cells(groups.named_cells().begin(), groups.named_cells().end());
  std::ranges::copy_if(free_cells_, std::back_inserter(cells), [&](int cell) { return groups.is_free(cell); });
  const std::vector<Choice> replies = try_guesses(scene, now, cells, effort_.replies);
  if (replies.empty()) return std::nullopt;
  const auto [cell, value] = replies.front();
  if (reach < effort_.reach_beyond_replies) return value;
  return eased_safety(now, cell) * value_of_opening(scene, now, cell, reach).value_or(0);
}

double LookAhead::eased_safety(const Counter& now, int cell) const {
  return std::min(1.0, (1 - now.probability(cell)) * flips_.relief(cell, what_if_.opened()));
}

}  // namespace arena::strategy
