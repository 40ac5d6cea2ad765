// A micromouse that heads for the goal as if no unseen wall existed, goes home the same way, then races.
// To score better, use run 1 to look for a shorter route than the first one found.
#include <arena/micromouse.hpp>

using namespace arena::micromouse;

struct Mouse {
  KnownMaze maze;
  std::vector<Cell> goals;  // Empty under --set goal=hidden, until the mouse stops on one.
  std::set<Cell> visited;
  bool found_goal = false;

  explicit Mouse(const Briefing& briefing) : maze(briefing), goals(briefing.goals) {}

  Move act(const Senses& now) {
    maze.learn(now);
    visited.insert(now.cell);
    if (now.on_goal) {
      found_goal = true;
      goals.push_back(now.cell);
    }

    if (now.run == 2) return towards(goals, now, Unseen::wall);
    if (!found_goal) return towards(goals.empty() ? unvisited() : goals, now, Unseen::open);
    return now.on_start ? end_exploration() : towards({now.start}, now, Unseen::open);
  }

  Move towards(const std::vector<Cell>& targets, const Senses& now, Unseen unseen) const {
    return maze.best_move(now.cell, maze.steps_to(targets, unseen));
  }

  std::vector<Cell> unvisited() const {
    std::vector<Cell> cells;
    for (const Cell cell : maze.cells()) {
      if (visited.count(cell) == 0) cells.push_back(cell);
    }
    return cells;
  }
};

ARENA_AGENT(Mouse)
