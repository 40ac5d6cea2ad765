#pragma once

#include <arena/micromouse.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "chart.hpp"
#include "tuning.hpp"
#include "wall_model.hpp"
#include "worlds.hpp"

namespace arena::micromouse::champion {

/// Chooses the stops of both runs.
class Planner {
 public:
  /// The model must outlive the planner.
  Planner(const Briefing& briefing, const WallModel& model);

  /// Nothing while no look of run 1 is worth its steps, and for good once the allowance of work or steps is spent.
  std::optional<Move> next_move(const Senses& now);

  /// Whether a whole route from the start to a goal has been seen.
  bool knows_route() const { return known_steps_ != unreachable; }

 private:
  void plan_exploring(Spot here);
  void plan_race(Spot here);
  Move take_move(Spot here);

  Tuning tuning_;
  const WallModel& model_;
  Chart chart_;
  Lots lots_;
  int known_steps_ = unreachable;
  /// The last stop first.
  std::vector<Spot> stops_;
  int steps_left_;
  /// In cells looked at; about two seconds' worth, of which a classic maze takes a hundredth.
  std::int64_t work_left_ = 4'000'000;
};

}  // namespace arena::micromouse::champion
