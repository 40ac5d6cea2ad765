#pragma once

#include "arena/minesweeper/counting/problem.hpp"

namespace arena::counting {

/// A problem with the same cells and layouts, in which every cell that one constraint at a time can settle stands
/// alone. That breaks up components, so it pays before counting a position on which nobody has made the easy moves.
Problem simplified(const Problem& problem);

}  // namespace arena::counting
