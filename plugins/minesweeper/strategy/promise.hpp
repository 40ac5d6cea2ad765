#pragma once

#include "arena/minesweeper/counting/counter.hpp"
#include "plugins/minesweeper/strategy/knowledge.hpp"

namespace arena::strategy {

/// Roughly, the chance that the number of `cell` settles another. 0 if it has no neighbour in doubt.
double promise(const Knowledge& knowledge, const counting::Counter& counter, int cell);

/// Orders the guesses for a closer look, by their safety and their promise.
struct Impression {
  double daring = 0;  ///< The more, the less safety counts.
  double worth_of_promise = 0.07;
  double cost_of_free = 0;

  /// 0 for a cell with no neighbour in doubt.
  double of(const Knowledge& knowledge, const counting::Counter& counter, int cell, double safety) const;
};

}  // namespace arena::strategy
