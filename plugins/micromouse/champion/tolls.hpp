#pragma once

#include <arena/micromouse.hpp>
#include <array>
#include <vector>

#include "chart.hpp"

namespace arena::micromouse::champion {

/// Costs are whole numbers, in eighths of a step.
inline constexpr int step_cost = 8;
inline constexpr int no_way = 1 << 28;

constexpr float in_steps(int cost) { return static_cast<float>(cost) / step_cost; }

/// The cheapest ways from some cells to all others, and so also back.
struct Costs {
  /// For each cell, or `no_way`.
  std::vector<int> to;
  /// The cells that can be reached, the cheapest first.
  std::vector<Spot> order;
};

/// Prices moves: a step, and a toll for each unseen edge on the way.
class Tolls {
 public:
  /// Through seen openings only.
  explicit Tolls(const Chart& chart) : headings_(chart.headings()), tolls_(chart.table(no_way)) {
    for (const Spot edge : chart.inner_edges()) tolls_[edge] = chart.is_open(edge) ? 0 : no_way;
  }

  /// `caution` is in steps for each unit of doubt.
  Tolls(const Chart& chart, float caution) : Tolls(chart) {
    for (const Spot edge : chart.unseen_edges()) {
      const int half_tolls = static_cast<int>(2 * step_cost * caution * chart.doubt(edge));
      tolls_[edge] = (half_tolls + 1) / 2;
    }
  }

  /// Calls `visit(side, to, cost)`, where `side` counts in `directions`.
  template <class Visit>
  void for_each_move(Spot from, Visit visit) const {
    for (int side = 0; side < 4; ++side) {
      const int heading = headings_[side];
      int cost = step_cost;
      for (Spot at = from; at != from + 2 * longest_move * heading && tolls_[at + heading] != no_way;) {
        cost += tolls_[at + heading];
        at += 2 * heading;
        visit(side, at, cost);
      }
    }
  }

  /// Dijkstra's method, with a linked list of cells for each cost in place of a heap.
  Costs costs_from(const std::vector<Spot>& sources) const {
    struct Link {
      Spot cell;
      int next;
    };
    Costs costs{std::vector<int>(tolls_.size(), no_way), {}};
    std::vector<Link> links;
    std::vector<int> heads;
    const auto offer = [&](Spot cell, int cost) {
      if (cost >= costs.to[cell]) return;
      costs.to[cell] = cost;
      if (cost >= std::ssize(heads)) heads.resize(2 * cost + 1, -1);
      links.push_back({cell, heads[cost]});
      heads[cost] = static_cast<int>(links.size()) - 1;
    };
    for (const Spot source : sources) offer(source, 0);
    for (int cost = 0; cost < std::ssize(heads); ++cost) {
      for (int link = heads[cost]; link >= 0; link = links[link].next) {
        const Spot cell = links[link].cell;
        if (costs.to[cell] != cost) continue;
        costs.order.push_back(cell);
        for_each_move(cell, [&](int /*side*/, Spot to, int price) { offer(to, cost + price); });
      }
    }
    return costs;
  }

 private:
  std::array<int, 4> headings_;
  std::vector<int> tolls_;
};

}  // namespace arena::micromouse::champion
