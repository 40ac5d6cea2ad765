// An agent that picks one of the listed actions at random. The game's README says what else an observation holds.
// Read a value with integer(), number(), text() or flag(), as in observation["cells"][0].integer().
#include <arena/custom.hpp>

using namespace arena::custom;

struct Agent {
  Random random;

  // briefing.data is what the game tells before play.
  explicit Agent(const Briefing& briefing) : random(briefing.seed + briefing.seat) {}

  Json act(const Json& observation) { return random.pick(observation["actions"]); }
};

ARENA_AGENT(Agent)
