#include <arena/custom.hpp>
using namespace arena::custom;

struct First {
  Json act(const Json& observation) { return observation["actions"][0]; }
};
ARENA_AGENT(First)
