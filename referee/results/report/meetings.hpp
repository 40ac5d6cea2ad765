#pragma once

#include <vector>

#include "referee/results/report/episode_grid.hpp"

namespace arena::referee {

/// Writes who met whom in a run of matches, and what came of it, as the element "meetings". Returns the rows of its
/// grid: each table's hands, rotation by rotation and seat by seat, with the tables most worth watching first.
GridRows add_meetings(Page& page, const Store& store, const Standings& standings);

}  // namespace arena::referee
