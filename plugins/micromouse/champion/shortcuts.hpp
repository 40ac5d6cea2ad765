#pragma once

#include "chart.hpp"
#include "tuning.hpp"
#include "worlds.hpp"
#include "worth.hpp"

namespace arena::micromouse::champion {

/// Once a route of `known_steps` is known: imagines the unseen walls in many ways, finds the best route in each of
/// these worlds, and shares what it would save among the things that must be checked first. In steps of exploring.
Worth worth_of_shortcuts(const Chart& chart, const Tuning& tuning, const Lots& lots, int known_steps);

}  // namespace arena::micromouse::champion
