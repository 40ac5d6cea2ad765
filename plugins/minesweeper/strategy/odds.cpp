#include "plugins/minesweeper/strategy/odds.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace arena::strategy {

bool Odds::update(Knowledge& knowledge, counting::Budget& budget) {
  do {
    knowledge.describe(problem_, knowledge.mines_left());
    if (counter_.count(problem_, budget) != counting::Status::counted) return false;
  } while (settle_certain_cells(knowledge, counter_) && !knowledge.has_safe_cells());
  return true;
}

bool settle_certain_cells(Knowledge& knowledge, const counting::Counter& counter) {
  const int unknown_before = knowledge.unknown_cells();
  const auto settle = [&](std::span<const int> cells) {
    for (const int cell : cells) {
      if (is_certain(counter.probability(cell))) knowledge.settle(cell, counter.probability(cell) == 1);
    }
  };
  if (counter.groups().free_cells() > 0 && is_certain(counter.free_probability())) {
    settle(knowledge.all_unknown());
  } else {
    settle(counter.groups().named_cells());
  }
  knowledge.apply_single_points();
  return knowledge.unknown_cells() < unknown_before;
}

int Odds::safest(std::span<const int> cells) const {
  return std::ranges::min(cells, {}, [&](int cell) { return risk(cell); });
}

std::vector<int> Odds::worth_guessing(const Knowledge& knowledge, int free_cells) const {
  // By cell: what its frontier neighbours would add to its prospects, beyond not being free.
  std::vector<float> doubt(knowledge.size());
  for (const int cell : frontier()) {
    const auto variance = static_cast<float>(risk(cell) * safety(cell));
    for (const int step : knowledge.steps()) doubt[cell + step] += 1 + variance;
  }
  std::vector<std::pair<float, int>> ranked;
  std::array<bool, 9> met_far_from_frontier{};  // By the number of unknown neighbours.
  for (int cell = 0; cell < knowledge.size(); ++cell) {
    if (!knowledge.unknown(cell) || !is_free(cell)) continue;
    if (doubt[cell] == 0 && std::exchange(met_far_from_frontier[knowledge.count_unknown_around(cell)], true)) continue;
    const float rank = static_cast<float>(knowledge.count_unknown_around(cell)) - doubt[cell];
    if (std::ssize(ranked) == free_cells && rank >= ranked.back().first) continue;
    ranked.insert(std::ranges::lower_bound(ranked, std::pair(rank, 0)), {rank, cell});
    if (std::ssize(ranked) > free_cells) ranked.pop_back();
  }
  std::vector<int> cells(frontier().begin(), frontier().end());
  for (const auto& [rank, cell] : ranked) cells.push_back(cell);
  return cells;
}

void sort_best_first(std::vector<Choice>& choices) {
  std::ranges::sort(choices, {}, [](const Choice& choice) { return std::pair(-choice.value, choice.cell); });
}

int roughly_safest(const Knowledge& knowledge) {
  std::vector<double> risks(knowledge.size());
  for (const int clue : knowledge.clues()) {
    const Neighbours around = knowledge.unknown_around(clue);
    for (const int cell : around) risks[cell] = std::max(risks[cell], 1.0 * knowledge.need(clue) / around.size());
  }
  const double density = 1.0 * knowledge.mines_left() / knowledge.unknown_cells();
  return std::ranges::min(knowledge.all_unknown(), {}, [&](int cell) {
    return std::pair(risks[cell] > 0 ? risks[cell] : density, knowledge.count_unknown_around(cell));
  });
}

}  // namespace arena::strategy
