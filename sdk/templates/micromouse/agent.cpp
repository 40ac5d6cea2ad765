// A micromouse that skips run 1, and in run 2 heads for the goal as if no unseen wall existed.
// A step of run 1 costs 31 times less than one of run 2: to score better, explore first and come back to the start.
#include <arena/micromouse.hpp>

using namespace arena::micromouse;

struct Mouse {
  KnownMaze maze;
  std::vector<Cell> targets;

  // Under --set goal=hidden the goals are not told, so any cell may be one.
  explicit Mouse(const Briefing& briefing)
      : maze(briefing), targets(briefing.goals.empty() ? maze.cells() : briefing.goals) {}

  Move act(const Senses& now) {
    maze.learn(now);
    if (now.run == 1) return end_exploration();

    // The episode ends on a goal, so this cell is none.
    targets.erase(std::remove(targets.begin(), targets.end(), now.cell), targets.end());
    return maze.best_move(now.cell, maze.steps_to(targets, Unseen::open));
  }
};

ARENA_AGENT(Mouse)
