#include "plugins/minesweeper/strategy/agent.hpp"
#include "plugins/minesweeper/strategy/safest.hpp"

ARENA_AGENT(arena::strategy::Agent<arena::strategy::Safest>)
