#include "worth.hpp"

#include <algorithm>
#include <cmath>

namespace arena::micromouse::champion {

Worth worth_for_search(const Chart& chart, const Tuning& tuning) {
  Worth worth = chart.table(0.0F);
  for (const Spot edge : chart.unseen_edges()) worth[edge] = tuning.edge_worth;
  const int up = 2 * chart.headings()[0];
  const int right = 2 * chart.headings()[1];
  for (const Spot cell : chart.cells()) {
    if (!chart.is_untried(cell)) continue;
    worth[cell] += 1;
    const std::array<Spot, 4> block = {cell, cell + up, cell + right, cell + up + right};
    if (!std::ranges::all_of(block, [&](Spot part) { return chart.is_untried(part); })) continue;
    for (const Spot part : block) worth[part] += tuning.block_worth / block.size();
  }
  return worth;
}

Worth worth_for_approach(const Chart& chart, const Tuning& tuning, const Tolls& tolls, const Costs& start,
                         const Costs& goal) {
  std::vector<int> through = chart.table(no_way);
  for (const Spot from : start.order) {
    tolls.for_each_move(from, [&](int side, Spot to, int cost) {
      const int heading = chart.headings()[side];
      for (Spot at = from; at != to; at += 2 * heading) {
        through[at + heading] = std::min(through[at + heading], start.to[from] + cost + goal.to[to]);
      }
    });
  }
  Worth worth = chart.table(0.0F);
  for (const Spot edge : chart.unseen_edges()) {
    if (through[edge] == no_way) continue;
    const float behind = in_steps(through[edge] - goal.to[chart.start()]);
    worth[edge] = std::exp(tuning.curiosity * chart.doubt(edge) - tuning.rivalry * behind);
  }
  return worth;
}

std::array<Worth, 2> worth_in_view(const Chart& chart, const Tuning& tuning, const Worth& worth) {
  std::vector<float> clearness = chart.table(0.0F);
  for (const Spot edge : chart.inner_edges()) clearness[edge] = chart.is_open(edge) ? 1 : 0;
  for (const Spot edge : chart.unseen_edges()) clearness[edge] = std::exp(-tuning.haze * chart.doubt(edge));

  std::array<Worth, 2> in_view = {chart.table(0.0F), chart.table(0.0F)};
  Worth ahead = chart.table(0.0F);
  for (int side = 0; side < 4; ++side) {
    const int heading = chart.headings()[side];
    const auto look = [&](Spot cell) {
      ahead[cell] = worth[cell + heading] + clearness[cell + heading] * ahead[cell + 2 * heading];
      in_view[side % 2][cell] += ahead[cell];
    };
    // A cell sees what the cell ahead of it sees, so that one goes first.
    if (heading < 0) std::for_each(chart.cells().begin(), chart.cells().end(), look);
    if (heading > 0) std::for_each(chart.cells().rbegin(), chart.cells().rend(), look);
  }
  return in_view;
}

}  // namespace arena::micromouse::champion
