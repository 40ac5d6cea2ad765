#pragma once

#include <vector>

#include "chart.hpp"

namespace arena::micromouse::champion {

/// The stops of a shortest known route from `here` to a goal, the last first. The sensors work in the race too, so of
/// equal routes it is the one whose stops may show the best shortcuts.
std::vector<Spot> race_route(const Chart& chart, Spot here);

}  // namespace arena::micromouse::champion
