#pragma once

#include <vector>

#include "plugins/minesweeper/strategy/doubts.hpp"
#include "plugins/minesweeper/strategy/outlook.hpp"

namespace arena::strategy {

/// Estimates, with no count, what the number of a cell would prove.
class Foresight {
 public:
  /// All of these must describe the same position, and stay as they are while `of` is called.
  void start_from(const counting::Groups& groups, const Frontier& frontier, const Doubts& doubts);
  /// At most once for each place.
  NumberFeatures of(int place);

 private:
  void compare(int place, const Doubts::Clue& clue, NumberFeatures& features) const;

  const counting::Groups* groups_ = nullptr;
  std::span<const Frontier::Place> places_;
  const Doubts* doubts_ = nullptr;
  std::vector<int> last_compared_with_;  ///< By clue.
};

}  // namespace arena::strategy
