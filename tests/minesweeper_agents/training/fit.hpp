#pragma once

#include <span>

#include "tests/minesweeper_agents/training/self_play.hpp"

namespace arena::strategy {

/// Improves `model` by temporal-difference learning on `samples`, which are in the order of play. Gives the root mean
/// square error of the last pass.
double fit(Model& model, std::span<const Sample> samples, int passes, KeyedStream& stream);

}  // namespace arena::strategy
