#pragma once

#include <arena/micromouse.hpp>
#include <optional>
#include <vector>

namespace arena::micromouse {

/// What the mice with a map share: their memory, and walking by the fewest steps through openings they have seen.
class Walker {
 public:
  explicit Walker(const Briefing& briefing)
      : maze_(briefing),
        visited_(briefing.width, briefing.height),
        goal_(briefing.width, briefing.height),
        arrival_(briefing.width, briefing.height) {
    for (const Cell cell : briefing.goals) goal_[cell] = true;
  }

  /// Call before each move. Returns whether the sensors showed anything new.
  bool learn(const Senses& now) {
    visited_[now.cell] = true;
    if (now.on_goal) goal_[now.cell] = reached_goal_ = true;
    return maze_.learn(now);
  }

  const KnownMaze& maze() const { return maze_; }
  bool visited(Cell cell) const { return visited_[cell]; }
  bool reached_goal() const { return reached_goal_; }

  /// The next move towards the nearest cell that is `wanted`, if one can be reached. A route is kept for as long as the
  /// mouse stays on it and its end is still wanted.
  template <class Wanted>
  std::optional<Move> towards(Cell from, Wanted wanted) {
    if (!under_way(from) || !wanted(destination_)) find_route(from, wanted);
    if (route_.empty()) return std::nullopt;
    const Move move = route_.back();
    route_.pop_back();
    expected_ = from.step(move.direction, move.length);
    return move;
  }

  bool under_way(Cell from) const { return !route_.empty() && from == expected_; }

  std::optional<Move> towards_unvisited(Cell from) {
    return towards(from, [&](Cell cell) { return !visited(cell); });
  }

  /// Goes home, ends run 1, and races by the best route known.
  Move finish(const Senses& now) {
    if (now.run == 1 && now.on_start) return end_exploration();
    const auto is_end = [&](Cell cell) -> bool { return now.run == 1 ? cell == now.start : goal_[cell]; };
    return towards(now.cell, is_end).value_or(Move{});
  }

 private:
  /// Breadth first. It touches only the cells that it reaches, so a near target is cheap in a maze of any size.
  template <class Wanted>
  void find_route(Cell from, Wanted wanted) {
    route_.clear();
    std::vector<Cell> queue = {from};
    for (std::size_t next = 0; next < queue.size() && route_.empty(); ++next) {
      if (next > 0 && wanted(queue[next])) trace_route(from, queue[next]);
      for (const Direction direction : directions) {
        const int reach = maze_.reach(queue[next], direction, Unseen::wall);
        for (int length = 1; length <= reach; ++length) {
          const Cell to = queue[next].step(direction, length);
          if (to == from || arrival_[to].length > 0) continue;
          arrival_[to] = {direction, length};
          queue.push_back(to);
        }
      }
    }
    for (const Cell cell : queue) arrival_[cell] = {};
  }

  void trace_route(Cell from, Cell to) {
    destination_ = to;
    while (to != from) {
      route_.push_back(arrival_[to]);
      to = to.step(opposite(route_.back().direction), route_.back().length);
    }
  }

  KnownMaze maze_;
  Grid<bool> visited_;
  Grid<bool> goal_;
  bool reached_goal_ = false;
  /// The move by which a search reached each cell; of length 0 between searches.
  Grid<Move> arrival_;
  /// The last move first.
  std::vector<Move> route_;
  Cell expected_;
  Cell destination_;
};

}  // namespace arena::micromouse
