#include "plugins/minesweeper/strategy/champion.hpp"
#include "plugins/minesweeper/strategy/agent.hpp"

ARENA_AGENT(arena::strategy::Agent<arena::strategy::Champion>)
