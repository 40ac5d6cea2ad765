#pragma once

#include "arena/minesweeper/solver/solution.hpp"

namespace arena::games::minesweeper {

/// Leaves out as much of a conflict as the budget allows. What remains is always a conflict.
Conflict narrow_conflict(const Position& position, Conflict conflict, sat::Budget budget);

}  // namespace arena::games::minesweeper
