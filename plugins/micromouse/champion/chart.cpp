#include "chart.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace arena::micromouse::champion {

Chart::Chart(const Briefing& briefing)
    : stride_(2 * (briefing.width + margin) + 1),
      start_(spot_of(briefing.start)),
      marks_(stride_ * (2 * (briefing.height + margin) + 1)),
      untried_(table(false)),
      stale_(table<char>(1)),
      odds_(table(0.0F)),
      doubts_(table(0.0F)) {
  lay_out(2 * briefing.width, 2 * briefing.height);
  unseen_edges_ = inner_edges_;
  for (const Spot cell : cells_) untried_[cell] = briefing.goals.empty();
  for (const Cell goal : briefing.goals) {
    goals_.push_back(spot_of(goal));
    marks_[goals_.back()] = Mark::goal;
  }
}

/// The sizes are in half cells.
void Chart::lay_out(int width, int height) {
  for (int y = -margin; y <= height + margin; ++y) {
    for (int x = -margin; x <= width + margin; ++x) {
      const Spot spot = spot_at(x, y);
      const bool is_cell = x % 2 != 0 && y % 2 != 0;
      const bool is_edge = (x + y) % 2 != 0;
      if (x < 0 || y < 0 || x > width || y > height) {
        if (is_cell) marks_[spot] = Mark::outside;
      } else if (is_cell) {
        cells_.push_back(spot);
      } else if (is_edge && (x % width == 0 || y % height == 0)) {
        marks_[spot] = Mark::wall;
      } else if (is_edge) {
        inner_edges_.push_back(spot);
      }
    }
  }
}

bool Chart::learn(const Senses& now) {
  const Spot here = spot_of(now.cell);
  bool learned = untried_[here];
  untried_[here] = false;
  if (now.on_goal && mark(here, Mark::goal)) goals_.push_back(here);
  for (int side = 0; side < 4; ++side) {
    const int open = now.open_cells[side];
    for (int passed = 0; passed <= open; ++passed) {
      learned |= mark(here + (2 * passed + 1) * headings()[side], passed < open ? Mark::open : Mark::wall);
    }
  }
  guess_unseen_edges();
  return learned;
}

bool Chart::mark(Spot spot, Mark value) {
  if (marks_[spot] == value) return false;
  marks_[spot] = value;
  for (int up = -model_reach; up <= model_reach; ++up) {
    const int aside = model_reach - std::abs(up);
    std::fill_n(&stale_[spot + up * stride_ - aside], 2 * aside + 1, 1);
  }
  return true;
}

void Chart::guess_unseen_edges() {
  std::erase_if(unseen_edges_, [&](Spot edge) { return marks_[edge] != Mark::blank; });
  for (const Spot edge : unseen_edges_) {
    if (stale_[edge] == 0) continue;
    stale_[edge] = 0;
    const bool is_upright = (edge / stride_) % 2 != 0;
    odds_[edge] = odds_of_opening(&marks_[edge], is_upright ? 1 : stride_, is_upright ? stride_ : 1);
    doubts_[edge] = std::log(1 + 1 / odds_[edge]);
  }
}

}  // namespace arena::micromouse::champion
