// Thinks about nothing, so that only the referee is measured. It paces until the step limit, or with the param `quit`
// ends its episode at once by an illegal move.
#include <arena/micromouse.hpp>
using namespace arena::micromouse;

struct Pacer {
  explicit Pacer(const Briefing& briefing) : length(briefing.params.flag("quit", false) ? 99 : 1) {}

  Move act(const Senses& /*now*/) {
    up = !up;
    return {up ? Direction::up : Direction::down, length};
  }

  int length;
  bool up = false;
};
ARENA_AGENT(Pacer)
