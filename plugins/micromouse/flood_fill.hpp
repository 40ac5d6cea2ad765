#pragma once

#include <arena/micromouse.hpp>
#include <optional>
#include <vector>

#include "walker.hpp"

namespace arena::micromouse {

/// The classic contest mouse. It numbers each cell with its steps to the goal, as if unseen walls were not there, walks
/// downhill, and numbers them again as it finds walls. It comes home likewise, which tries a second route.
class FloodFill {
 public:
  explicit FloodFill(const Briefing& briefing)
      : walker_(briefing), goals_(briefing.goals), floods_left_(cells_to_flood / (briefing.width * briefing.height)) {}

  Move act(const Senses& now) {
    learn(now);
    return decide(now);
  }

  void learn(const Senses& now) {
    if (walker_.learn(now) && floods_left_ > plenty) steps_.reset();
  }

  Move finish(const Senses& now) { return walker_.finish(now); }

  /// `act`, after `learn`.
  Move decide(const Senses& now) {
    if (now.on_goal) steps_.reset();
    if (now.run == 2 || (walker_.reached_goal() && now.on_start)) return walker_.finish(now);
    if (walker_.reached_goal()) {
      const std::optional<Move> move = downhill(now.cell, {now.start});
      return move ? *move : walker_.finish(now);
    }
    const std::optional<Move> move = downhill(now.cell, goals_);
    return move ? *move : walker_.towards_unvisited(now.cell).value_or(Move{});
  }

 private:
  /// About a second of work. Only mazes of some ten thousand cells or more use it up.
  static constexpr int cells_to_flood = 30'000'000;
  /// With fewer floods left, old numbers serve until they lead nowhere.
  static constexpr int plenty = 5'000;

  /// Nothing when there is no target to flood from, as with a hidden goal, or no work left.
  std::optional<Move> downhill(Cell from, const std::vector<Cell>& targets) {
    if (targets.empty() || floods_left_ == 0) return std::nullopt;
    if (!steps_ || walker_.maze().best_move(from, *steps_).length == 0) {
      steps_ = walker_.maze().steps_to(targets, Unseen::open);
      --floods_left_;
    }
    return walker_.maze().best_move(from, *steps_);
  }

  Walker walker_;
  std::vector<Cell> goals_;
  int floods_left_;
  std::optional<Grid<int>> steps_;
};

}  // namespace arena::micromouse
