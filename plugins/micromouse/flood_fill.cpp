#include "flood_fill.hpp"

ARENA_AGENT(arena::micromouse::FloodFill)
