// Keeps its left paw on the wall. It has no map, so exploring would teach it nothing, and it circles for ever when the
// goal's walls do not touch the one it follows. Contest mazes are built that way.
#include <arena/micromouse.hpp>

using namespace arena::micromouse;

struct WallFollower {
  Direction heading = Direction::up;
  bool touching = false;

  Move act(const Senses& now) {
    if (now.run == 1) return end_exploration();
    touching = touching || now.open(turn_left(heading)) == 0;
    if (touching) heading = turn_left(heading);
    for (int turns = 0; turns < 3 && now.open(heading) == 0; ++turns) {
      heading = turn_right(heading);
      touching = true;
    }
    return {heading, 1};
  }
};

ARENA_AGENT(WallFollower)
