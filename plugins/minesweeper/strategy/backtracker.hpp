#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "plugins/minesweeper/strategy/knowledge.hpp"

namespace arena::strategy {

/// Finds the ways to put mines in a few cells that satisfy some numbers, trying one cell after another.
class Backtracker {
 public:
  static constexpr int most_cells = 64;

  /// `cells` must include all the unknown neighbours of `clues`.
  void assign(const Knowledge& knowledge, std::span<const int> cells, std::span<const int> clues);
  void require_total(int mines);

  /// Adds every layout, with bit i set if cell i is a mine. False if there are over `most`, or the budget runs out.
  bool list(std::vector<std::uint64_t>& layouts, int most, counting::Budget& budget);
  /// Whether it is proved, within the budget, that no layout has the first cell so.
  bool rules_out_first_cell(bool mined, counting::Budget& budget);

 private:
  /// False as soon as `visit` is, or the budget runs out.
  template <class Visit>
  bool extend(int index, bool mined, std::uint64_t layout, counting::Budget& budget, const Visit& visit);

  int cells_ = 0;
  std::vector<std::array<int, 2>> room_;  ///< By rule: how many more safe cells, and mines, it has room for.
  std::array<std::vector<int>, most_cells> rules_of_;
};

}  // namespace arena::strategy
