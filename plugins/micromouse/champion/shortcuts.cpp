#include "shortcuts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

namespace arena::micromouse::champion {
namespace {

/// By the scoring rule, a step of run 2 costs as much as this many of run 1.
constexpr float race_step_worth = 31;

struct Place {
  Spot spot;
  Worlds worlds;
};
using Places = std::vector<Place>;

/// A breadth-first search from the start, in all worlds at once.
class RouteSearch {
 public:
  RouteSearch(const Chart& chart, const Tuning& tuning, const Lots& lots)
      : chart_(chart), open_(chart.table(Worlds{})), reached_(open_), gathered_(open_), used_(open_) {
    for (const Spot edge : chart.inner_edges()) open_[edge] = chart.is_open(edge) ? all_worlds : Worlds{};
    for (const Spot edge : chart.unseen_edges()) open_[edge] = lots.draw(edge, tuning.optimism * chart.odds(edge));
    for (const Spot goal : chart.goals()) goals_.push_back({goal, all_worlds});
    for (const Spot goal : chart.goals()) suspect_neighbours(goal, lots);
  }

  /// Finds one best route in each world that has one of at most `most_steps`.
  void run(int most_steps) {
    reached_[chart_.start()] = all_worlds;
    rings_ = {{{chart_.start(), all_worlds}}};
    endings_ = {{}};
    while (std::ssize(rings_) <= most_steps && !rings_.back().empty()) spread();
    for (Places ends; rings_.size() > 1; rings_.pop_back()) {
      for (const Place& place : rings_.back()) reached_[place.spot] &= ~place.worlds;
      for (const Place& ending : endings_[rings_.size() - 1]) ends.push_back(ending);
      ends = step_back(ends);
    }
  }

  int steps_in(int world) const { return steps_[world]; }

  /// The unseen edges and unproved goals that routes rely on.
  Places assumptions() const {
    Places places;
    for (const Spot edge : chart_.unseen_edges()) {
      if (any(used_[edge])) places.push_back({edge, used_[edge]});
    }
    for (const Place& goal : goals_) {
      if (chart_.is_untried(goal.spot)) places.push_back({goal.spot, used_[goal.spot]});
    }
    return places;
  }

 private:
  /// A hidden goal may go on into any 2x2 block around it that nothing seen rules out.
  void suspect_neighbours(Spot goal, const Lots& lots) {
    const auto is_listed = [&](Spot cell) { return std::ranges::count(goals_, cell, &Place::spot) > 0; };
    const auto is_possible = [&](Spot cell) { return chart_.is_untried(cell) || is_listed(cell); };
    const auto is_wall = [&](Spot edge) { return chart_.is_wall(edge); };
    for (int side = 0; side < 4; ++side) {
      const int ahead = chart_.headings()[side];
      const int aside = chart_.headings()[(side + 1) % 4];
      const Spot corner = goal + 2 * ahead + 2 * aside;
      const std::array<Spot, 3> cells = {goal + 2 * ahead, goal + 2 * aside, corner};
      const std::array<Spot, 4> edges = {goal + ahead, goal + aside, corner - ahead, corner - aside};
      if (!std::ranges::all_of(cells, is_possible) || std::ranges::any_of(edges, is_wall)) continue;
      for (const Spot cell : cells) {
        if (!is_listed(cell)) goals_.push_back({cell, lots.draw(cell, 1)});
      }
    }
  }

  /// Adds the ring of places that are one step further. The loops have no branches, which would be mispredicted.
  void spread() {
    for (const int heading : chart_.headings()) {
      for (auto [at, worlds] : rings_.back()) {
#pragma GCC unroll 3
        for (int length = 0; length < longest_move; ++length) {
          worlds &= open_[at + heading];
          at += 2 * heading;
          gathered_[at] |= worlds;
        }
      }
    }
    end_routes();
    ring_room_.resize(chart_.cells().size());
    auto next = ring_room_.begin();
    for (const Spot cell : chart_.cells()) {
      const Worlds fresh = std::exchange(gathered_[cell], Worlds{}) & ~reached_[cell] & searching_;
      reached_[cell] |= fresh;
      *next = {cell, fresh};
      next += any(fresh) ? 1 : 0;
    }
    rings_.emplace_back(ring_room_.begin(), next);
  }

  void end_routes() {
    endings_.emplace_back();
    for (const Place& goal : goals_) {
      const Worlds arrived = gathered_[goal.spot] & goal.worlds & searching_;
      if (!any(arrived)) continue;
      searching_ &= ~arrived;
      used_[goal.spot] |= arrived;
      endings_.back().push_back({goal.spot, arrived});
      for_each_world(arrived, [&](int world) { steps_[world] = static_cast<int>(rings_.size()); });
    }
  }

  /// Where the routes were a step earlier. Of equal ways, each takes one that is already seen to be open.
  Places step_back(const Places& ends) {
    Places earlier;
    for (Place end : ends) {
      for (const bool seen_only : {true, false}) {
        for (const int heading : chart_.headings()) {
          if (any(end.worlds)) end.worlds &= ~move_back(end, heading, seen_only, earlier);
        }
      }
    }
    for (Place& place : earlier) place.worlds = std::exchange(gathered_[place.spot], Worlds{});
    return earlier;
  }

  /// Returns the worlds whose route can have come from this heading.
  Worlds move_back(Place end, int heading, bool seen_only, Places& earlier) {
    Worlds moved{};
    Spot at = end.spot;
    for (int length = 0; length < longest_move && (!seen_only || chart_.is_open(at + heading)); ++length) {
      end.worlds &= open_[at + heading] & ~moved;
      at += 2 * heading;
      const Worlds stopping = end.worlds & reached_[at];
      if (!any(stopping)) continue;
      if (!any(gathered_[at])) earlier.push_back({at, Worlds{}});
      gathered_[at] |= stopping;
      moved |= stopping;
      for (Spot cell = end.spot; cell != at; cell += 2 * heading) used_[cell + heading] |= stopping;
    }
    return moved;
  }

  const Chart& chart_;
  std::vector<Worlds> open_;
  std::vector<Worlds> reached_;
  /// Empty between steps.
  std::vector<Worlds> gathered_;
  std::vector<Worlds> used_;
  Places goals_;
  Worlds searching_ = all_worlds;
  /// By the steps from the start: the cells first reached, and the goals at which routes end.
  std::vector<Places> rings_;
  std::vector<Places> endings_;
  Places ring_room_;
  std::array<int, world_count> steps_{};
};

}  // namespace

Worth worth_of_shortcuts(const Chart& chart, const Tuning& tuning, const Lots& lots, int known_steps) {
  RouteSearch search(chart, tuning, lots);
  search.run(known_steps - 1);
  const Places assumptions = search.assumptions();

  std::array<float, world_count> needs{};
  for (const Place& place : assumptions) for_each_world(place.worlds, [&](int world) { ++needs[world]; });
  std::array<float, world_count> shares{};
  for (int world = 0; world < world_count; ++world) {
    if (needs[world] == 0) continue;
    const auto saving = static_cast<float>(known_steps - search.steps_in(world));
    shares[world] = race_step_worth / world_count * std::pow(saving, tuning.saving_power) /
                    std::pow(needs[world], tuning.sharing_power);
  }

  Worth worth = chart.table(0.0F);
  for (const Place& place : assumptions) {
    for_each_world(place.worlds, [&](int world) { worth[place.spot] += shares[world]; });
    if (chart.is_untried(place.spot)) worth[place.spot] *= tuning.suspect_worth;
  }
  return worth;
}

}  // namespace arena::micromouse::champion
