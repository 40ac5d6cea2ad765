// Explores until it stands on the goal, then goes home.
#include "explorer.hpp"

using Incomplete = arena::micromouse::Explorer<arena::micromouse::Until::goal_found>;
ARENA_AGENT(Incomplete)
