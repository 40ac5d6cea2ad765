#include "arena/mms/best_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <limits>
#include <queue>

namespace arena::games::mms {
namespace {

constexpr float no_route = std::numeric_limits<float>::infinity();
constexpr std::array<int, 4> turns = {2, -2, 1, -1};

struct Candidate {
  float cost = 0;
  Pose pose;
  /// Whether the mouse is in the middle of a long move.
  bool cruising = false;

  bool operator<(const Candidate& other) const { return cost > other.cost; }
};

}  // namespace

std::string Manoeuvre::command() const {
  const int half_steps = std::max(std::abs(to.place.x - from.place.x), std::abs(to.place.y - from.place.y));
  if (half_steps % 2 == 1) return fmt::format("moveForwardHalf {}", half_steps);
  if (half_steps > 0) return fmt::format("moveForward {}", half_steps / 2);
  const int eighths = to.turned(-from.heading).heading;
  return fmt::format("turn{}{}", eighths < 4 ? "Right" : "Left", eighths % 2 == 1 ? "45" : "");
}

// Dijkstra's search, backwards from the centre. A move of d costs the lesser of d and 1 + d/2, so the mouse may either
// creep at the full price, or pay 1 to cruise at half of it. That keeps the search linear in the size of the maze.
BestRuns::BestRuns(const Maze& maze, DistanceUnit unit)
    : maze_(maze), unit_(unit), costs_((2 * maze.width() + 1) * (2 * maze.height() + 1) * 8, no_route) {
  std::vector<float> cruising_costs = costs_;
  std::priority_queue<Candidate> queue;
  const auto known = [&](const Candidate& candidate) -> float& {
    return (candidate.cruising ? cruising_costs : costs_)[index(candidate.pose)];
  };
  const auto offer = [&](const Candidate& candidate) {
    if (candidate.cost >= known(candidate)) return;
    known(candidate) = candidate.cost;
    queue.push(candidate);
  };

  for (const Cell goal : maze.goals()) {
    for (int heading = 0; heading < 8; ++heading) {
      const Pose middle{middle_of(goal), heading};
      offer({0, middle});
      for (const auto side : {micromouse::Direction::down, micromouse::Direction::left}) {
        if (maze.is_open(goal, side)) offer({0, {edge_of(goal, side), heading}});
      }
    }
  }

  const auto half_step = static_cast<float>(effective_distance(1, unit));
  while (!queue.empty()) {
    const Candidate best = queue.top();
    queue.pop();
    if (best.cost > known(best)) continue;
    const auto [cost, pose, cruising] = best;
    if (free_half_steps(maze, pose.turned(4), 1) == 1) {
      offer({cost + (cruising ? half_step / 2 : half_step), pose.advanced(-1), cruising});
    }
    offer({cruising ? cost + 1 : cost, pose, !cruising});
    if (cruising) continue;
    for (const int eighths : turns) offer({cost + 1, pose.turned(eighths)});
  }
}

std::size_t BestRuns::index(Pose pose) const {
  return (pose.place.x * (2 * maze_.height() + 1) + pose.place.y) * 8 + pose.heading;
}

std::optional<double> BestRuns::cost_from(Pose pose) const {
  const float cost = costs_[index(pose)];
  return cost == no_route ? std::nullopt : std::optional<double>(cost);
}

Pose BestRuns::best_pose_in(Cell cell) const {
  const Pose north{middle_of(cell)};
  return std::ranges::min({north, north.turned(2), north.turned(4), north.turned(6)}, {},
                          [&](Pose pose) { return costs_[index(pose)]; });
}

Pose BestRuns::next_pose(Pose pose) const {
  const double cost = costs_[index(pose)];
  for (int half_steps = free_half_steps(maze_, pose, INT_MAX); half_steps > 0; --half_steps) {
    const Pose ahead = pose.advanced(half_steps);
    if (effective_distance(half_steps, unit_) + costs_[index(ahead)] == cost) return ahead;
  }
  return pose.turned(std::ranges::min(turns, {}, [&](int eighths) { return costs_[index(pose.turned(eighths))]; }));
}

std::vector<Manoeuvre> BestRuns::best_run() const {
  Pose pose = best_pose_in(maze_.start());
  std::vector<Manoeuvre> run;
  if (!cost_from(pose)) return run;
  if (pose != Pose{}) run.push_back({{}, pose});
  for (; costs_[index(pose)] > 0; pose = run.back().to) run.push_back({pose, next_pose(pose)});
  return run;
}

}  // namespace arena::games::mms
