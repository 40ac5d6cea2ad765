// A step of the race costs 31 steps of exploring, so the champion explores for as long as that is likely to pay.
//
// Whenever it sees something new, it guesses the unseen walls (wall_model), prices a look at each of them (worth), and
// takes the path that shows the most for its steps (planner). In the race it still watches for shortcuts (race).
#pragma once

#include <arena/micromouse.hpp>
#include <optional>

#include "../flood_fill.hpp"
#include "planner.hpp"

namespace arena::micromouse::champion {

class Champion {
 public:
  explicit Champion(const Briefing& briefing, const WallModel& model = shipped_wall_model()) : flood_fill_(briefing) {
    if (briefing.width * briefing.height <= most_cells_to_plan) planner_.emplace(briefing, model);
  }

  Move act(const Senses& now) {
    flood_fill_.learn(now);
    if (planner_) {
      if (const std::optional<Move> move = planner_->next_move(now)) return *move;
    }
    return planner_ && planner_->knows_route() ? flood_fill_.finish(now) : flood_fill_.decide(now);
  }

 private:
  /// In a larger maze the planner's allowance would be gone long before the goal.
  static constexpr int most_cells_to_plan = 80 * 80;

  FloodFill flood_fill_;
  std::optional<Planner> planner_;
};

}  // namespace arena::micromouse::champion
