// Visits every cell that it can reach before it goes home, so its race is always the shortest there is.
#include "explorer.hpp"

using Complete = arena::micromouse::Explorer<arena::micromouse::Until::all_visited>;
ARENA_AGENT(Complete)
