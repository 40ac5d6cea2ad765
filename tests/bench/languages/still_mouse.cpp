#include <arena/micromouse.hpp>

using namespace arena::micromouse;

struct Still {
  Move act(const Senses& /*now*/) { return {Direction::up, 0}; }
};

ARENA_AGENT(Still)
