#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/mms/lattice.hpp"
#include "arena/mms/stats.hpp"

namespace arena::games::mms {

/// A move or a turn.
struct Manoeuvre {
  Pose from;
  Pose to;

  /// As a program would send it.
  std::string command() const;
};

/// The cheapest ways to the centre, diagonals included, for a mouse that knows the map.
class BestRuns {
 public:
  /// `maze` must outlive this.
  BestRuns(const Maze& maze, DistanceUnit unit);

  /// Turns + effective distance; empty where the centre cannot be reached.
  std::optional<double> cost_from(Pose pose) const;
  /// The middle of `cell`, facing the way that is cheapest to leave by.
  Pose best_pose_in(Cell cell) const;
  /// The cheapest run, after the turn in the start cell that it may need, which is no part of the run.
  /// Empty if there is no route.
  std::vector<Manoeuvre> best_run() const;

 private:
  std::size_t index(Pose pose) const;
  Pose next_pose(Pose pose) const;

  const Maze& maze_;
  DistanceUnit unit_;
  std::vector<float> costs_;
};

}  // namespace arena::games::mms
