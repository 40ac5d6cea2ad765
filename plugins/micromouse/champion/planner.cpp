#include "planner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "race.hpp"
#include "shortcuts.hpp"
#include "tolls.hpp"
#include "worth.hpp"

namespace arena::micromouse::champion {
namespace {

/// The search of the worlds passes over every cell for each step of a route, at this fraction of a plan's work.
constexpr int passes_in_a_plan = 50;

/// What the present stage of the exploration is after.
struct Aim {
  Style style;
  Worth worth;
  /// For each cell, the logarithm of a factor on its appeal.
  std::vector<float> leaning;
  /// The worth that a stop must offer for each step that it adds to the way home.
  float detour_price = 0;
};

/// The choice of a path from where the mouse stands, among the cheapest paths to every cell.
class PathChoice {
 public:
  PathChoice(const Chart& chart, const Tuning& tuning, const Aim& aim, const Costs& start, Spot here)
      : aim_(aim),
        start_(start),
        here_(here),
        tolls_(chart, aim.style.caution),
        mouse_(tolls_.costs_from({here})),
        in_view_(worth_in_view(chart, tuning, aim.worth)),
        appeal_(chart.table(0.0F)) {
    weigh_stops();
  }

  /// The stops of the path whose appeal adds up to the most, the last first. None if no stop has any.
  std::vector<Spot> best_path() const {
    std::vector<float> sums(appeal_.size(), -1);
    std::vector<Spot> before(appeal_.size());
    sums[here_] = 0;
    Spot best = here_;
    for (const Spot from : mouse_.order) {
      if (sums[from] > sums[best]) best = from;
      tolls_.for_each_move(from, [&](int side, Spot to, int cost) {
        if (mouse_.to[from] + cost != mouse_.to[to]) return;
        const float sum = sums[from] + appeal_on_arrival(to, side) * (from == here_ ? aim_.style.next_stop : 1);
        if (sum <= sums[to]) return;
        sums[to] = sum;
        before[to] = from;
      });
    }
    std::vector<Spot> stops;
    for (Spot stop = best; stop != here_; stop = before[stop]) stops.push_back(stop);
    return stops;
  }

 private:
  float worth_at(Spot cell) const { return in_view_[0][cell] + in_view_[1][cell] + aim_.worth[cell]; }

  /// Works in logarithms, relative to the best stop, since the factors over a long way leave the range of a float.
  void weigh_stops() {
    std::vector<std::pair<Spot, float>> logarithms;
    float highest = std::numeric_limits<float>::lowest();
    for (const Spot cell : mouse_.order) {
      const float worth = worth_at(cell);
      const float detour = in_steps(std::max(0, mouse_.to[cell] + start_.to[cell] - start_.to[here_]));
      const float profit = worth - aim_.detour_price * detour;
      if (profit <= std::numeric_limits<float>::min()) continue;
      const float logarithm = std::log(profit / worth) + aim_.style.greed * std::log(worth) + aim_.leaning[cell] +
                              aim_.style.outward * in_steps(start_.to[cell]) -
                              aim_.style.impatience * in_steps(mouse_.to[cell]);
      logarithms.emplace_back(cell, logarithm);
      highest = std::max(highest, logarithm);
    }
    for (const auto& [cell, logarithm] : logarithms) appeal_[cell] = std::exp(logarithm - highest);
  }

  /// Only the view to either side is new: the stop before has looked along the line of the move.
  float appeal_on_arrival(Spot cell, int side) const {
    if (appeal_[cell] == 0) return 0;
    return appeal_[cell] * ((in_view_[1 - side % 2][cell] + aim_.worth[cell]) / worth_at(cell));
  }

  const Aim& aim_;
  const Costs& start_;
  Spot here_;
  Tolls tolls_;
  Costs mouse_;
  std::array<Worth, 2> in_view_;
  std::vector<float> appeal_;
};

Aim approach(const Chart& chart, const Tuning& tuning, const Tolls& tolls, const Costs& start) {
  const Costs goal = tolls.costs_from(chart.goals());
  Aim aim{tuning.approach, worth_for_approach(chart, tuning, tolls, start, goal), chart.table(0.0F)};
  for (const Spot cell : goal.order) aim.leaning[cell] = -tuning.goalward * in_steps(goal.to[cell]);
  return aim;
}

int fewest_known_steps(const Chart& chart) {
  const int cost = Tolls(chart).costs_from(chart.goals()).to[chart.start()];
  return cost == no_way ? unreachable : cost / step_cost;
}

}  // namespace

// Half of the step limit is kept back, which is enough for a flood fill to finish from anywhere.
Planner::Planner(const Briefing& briefing, const WallModel& model)
    : tuning_(briefing.params), model_(model), chart_(briefing), steps_left_(briefing.step_limit / 2) {}

std::optional<Move> Planner::next_move(const Senses& now) {
  if (work_left_ < 0 || --steps_left_ < 0) return std::nullopt;
  const Spot here = chart_.spot_of(now.cell);
  const bool has_news = chart_.learn(now);
  // In run 1 a path ends where there is something to see, so it never runs out without news.
  if (now.run == 1 && has_news) plan_exploring(here);
  if (now.run == 2 && (has_news || stops_.empty())) plan_race(here);
  if (stops_.empty()) return std::nullopt;
  return take_move(here);
}

void Planner::plan_exploring(Spot here) {
  chart_.guess_unseen_edges(model_);
  known_steps_ = fewest_known_steps(chart_);
  work_left_ -= std::ssize(chart_.cells()) * (1 + (knows_route() ? known_steps_ / passes_in_a_plan : 0));
  const Tolls tolls(chart_, tuning_.route_caution);
  const Costs start = tolls.costs_from({chart_.start()});
  const auto choose_aim = [&]() -> Aim {
    if (chart_.goals().empty()) return {tuning_.search, worth_for_search(chart_, tuning_), chart_.table(0.0F)};
    if (!knows_route()) return approach(chart_, tuning_, tolls, start);
    return {tuning_.refine, worth_of_shortcuts(chart_, tuning_, lots_, known_steps_), chart_.table(0.0F),
            tuning_.detour_price};
  };
  const Aim aim = choose_aim();
  stops_ = PathChoice(chart_, tuning_, aim, start, here).best_path();
}

void Planner::plan_race(Spot here) {
  chart_.guess_unseen_edges(model_);
  work_left_ -= std::ssize(chart_.cells());
  stops_ = race_route(chart_, here);
}

Move Planner::take_move(Spot here) {
  const Spot stop = stops_.back();
  stops_.pop_back();
  for (int side = 0; side < 4; ++side) {
    for (int length = 1; length <= longest_move; ++length) {
      if (here + 2 * length * chart_.headings()[side] == stop) return {directions[side], length};
    }
  }
  return {};
}

}  // namespace arena::micromouse::champion
