#pragma once

#include <algorithm>
#include <cstdint>

#include "arena/minesweeper/counting/problem.hpp"

namespace arena::strategy {

/// The work that one kind of thinking may do in a whole game. A move gets a share of what is left, so on a huge or
/// tangled board the thinking grows shallower and the game stays within its time.
class Allowance {
 public:
  Allowance(std::int64_t per_game, std::int64_t per_move) : left_(per_game), per_move_(per_move) {}

  /// The budget for one move, valid until the next call.
  counting::Budget& next() {
    left_ -= granted_ - std::max<std::int64_t>(0, budget_.left());
    granted_ = std::min(per_move_, left_ / 8);
    budget_ = counting::Budget(granted_);
    return budget_;
  }

 private:
  std::int64_t left_;
  std::int64_t per_move_;
  std::int64_t granted_ = 0;
  counting::Budget budget_{0};
};

}  // namespace arena::strategy
