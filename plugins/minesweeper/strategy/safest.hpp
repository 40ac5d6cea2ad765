#pragma once

#include "plugins/minesweeper/strategy/allowance.hpp"
#include "plugins/minesweeper/strategy/odds.hpp"
#include "plugins/minesweeper/strategy/what_if.hpp"

namespace arena::strategy {

/// Guesses the safest cell by exact probabilities. Between cells that are about as safe, it takes the one whose number
/// is likeliest to prove another cell safe.
class Safest {
 public:
  void deduce(Knowledge& knowledge) { counted_ = odds_.update(knowledge, counting_.next()); }
  int guess(const Knowledge& knowledge);

 private:
  Odds odds_;
  bool counted_ = false;
  WhatIf what_if_;
  Allowance counting_{1'000'000'000, 60'000'000};
  Allowance tie_breaks_{300'000'000, 10'000'000};
};

}  // namespace arena::strategy
