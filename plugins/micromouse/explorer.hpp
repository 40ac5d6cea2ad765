#pragma once

#include <algorithm>
#include <arena/micromouse.hpp>
#include <optional>
#include <vector>

#include "walker.hpp"

namespace arena::micromouse {

enum class Until { goal_found, all_visited };

/// Goes to whichever unvisited cell takes the fewest steps to reach, again and again. It never asks where the goal is.
template <Until until>
class Explorer {
 public:
  explicit Explorer(const Briefing& briefing)
      : walker_(briefing),
        intuition_(briefing.params.flag("intuition")),
        heuristic_steps_(briefing.params.flag("heuristic") ? briefing.step_limit / 2 : 0) {
    briefing.params.allow_only({"intuition", "heuristic"});
  }

  Move act(const Senses& now) {
    walker_.learn(now);
    done_ = done_ || (until == Until::goal_found && now.on_goal);
    const std::optional<Move> move = done_ ? std::nullopt : explore(now);
    done_ = !move;
    return move ? *move : walker_.finish(now);
  }

 private:
  static constexpr std::size_t shortlist_size = 4;

  std::optional<Move> explore(const Senses& now) {
    for (const Direction direction : directions) {
      if (intuition_ && now.open(direction) > 0 && !walker_.visited(now.cell.step(direction))) return {{direction, 1}};
    }
    if (--heuristic_steps_ < 0 || walker_.under_way(now.cell)) return walker_.towards_unvisited(now.cell);
    const std::vector<Cell> near = shortlist(now.cell);
    return walker_.towards(now.cell, [&](Cell cell) { return std::count(near.begin(), near.end(), cell) > 0; });
  }

  /// The candidates nearest by Manhattan distance, found in growing diamonds.
  std::vector<Cell> shortlist(Cell centre) const {
    std::vector<Cell> found;
    for (int radius = 1; radius < walker_.maze().width() + walker_.maze().height(); ++radius) {
      for (const Direction side : directions) {
        for (int aside = 0; aside < radius; ++aside) {
          const Cell cell = centre.step(side, radius - aside).step(turn_right(side), aside);
          if (is_candidate(cell)) found.push_back(cell);
          if (found.size() == shortlist_size) return found;
        }
      }
    }
    return found;
  }

  /// Unvisited, and seen from somewhere, so that there is a way to it.
  bool is_candidate(Cell cell) const {
    const auto is_open = [&](Direction side) { return walker_.maze().edge(cell, side) == Edge::open; };
    return walker_.maze().contains(cell) && !walker_.visited(cell) &&
           std::any_of(directions.begin(), directions.end(), is_open);
  }

  Walker walker_;
  /// Takes an open, unvisited neighbour without searching.
  bool intuition_;
  /// How much longer to consider only the shortlist. A cell that is near on the map may be far on foot, so the
  /// heuristic gets half of the step limit, which leaves enough to finish without it.
  int heuristic_steps_;
  bool done_ = false;
};

}  // namespace arena::micromouse
