#include "race.hpp"

#include <algorithm>

#include "tolls.hpp"

namespace arena::micromouse::champion {

std::vector<Spot> race_route(const Chart& chart, Spot here) {
  const Tolls seen(chart);
  const Tolls hopeful(chart, 0);
  const Costs known = seen.costs_from(chart.goals());
  const Costs least = hopeful.costs_from(chart.goals());

  // For each cell, the next stop, and the most that the looks from there to the goal may save.
  std::vector<Spot> next = chart.table(Spot{});
  std::vector<int> hopes = chart.table(-1);
  for (const Spot cell : known.order) {
    seen.for_each_move(cell, [&](int /*side*/, Spot to, int cost) {
      if (cost + known.to[to] != known.to[cell] || hopes[to] <= hopes[cell]) return;
      hopes[cell] = hopes[to];
      next[cell] = to;
    });
    int saving = 0;
    hopeful.for_each_move(cell, [&](int side, Spot to, int cost) {
      const bool needs_a_look = chart.is_unseen(to - chart.headings()[side]);
      if (needs_a_look) saving = std::max(saving, known.to[cell] - cost - least.to[to]);
    });
    hopes[cell] = std::max(hopes[cell], 0) + saving;
  }

  std::vector<Spot> stops;
  for (Spot stop = here; next[stop] != Spot{}; stop = next[stop]) stops.push_back(next[stop]);
  std::ranges::reverse(stops);
  return stops;
}

}  // namespace arena::micromouse::champion
