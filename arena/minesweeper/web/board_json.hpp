// The parts of a scene that every game on a minefield has.
#pragma once

#include <vector>

#include "arena/core/json_text.hpp"
#include "arena/minesweeper/counting/problem.hpp"
#include "arena/minesweeper/rules/minefield.hpp"
#include "arena/minesweeper/solver/position.hpp"

namespace arena::games::minesweeper {

inline constexpr std::size_t longest_note = 500;

/// An object with the size, the mine count, every cell's face and the open cells, oldest first.
JsonText field_json(const Minefield& field);

/// Only a certainty is 0 or 1000.
int thousandths(double risk);

/// The chance of a mine in every hidden cell, position after position, each as its changes from the one before.
class RiskOverlay {
 public:
  explicit RiskOverlay(const Grid& grid) : codes_(grid.cells(), same_as_rest) {}

  /// Whether a position was too hard to count, or the scene has had its share of work.
  bool spent() const { return too_hard_ || change_count_ > most_changes; }
  /// Null once it is spent.
  JsonText next(const Position& position);

 private:
  /// Most hidden cells touch no clue, and share one value that moves with every step.
  static constexpr int same_as_rest = -1;
  static constexpr std::int64_t units = 400'000'000;
  static constexpr std::size_t most_changes = 200'000;

  counting::Budget budget_{units};
  bool too_hard_ = false;
  std::vector<int> codes_;
  std::size_t change_count_ = 0;
};

}  // namespace arena::games::minesweeper
