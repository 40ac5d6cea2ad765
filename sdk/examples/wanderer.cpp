// A micromouse that prefers the cells it has visited least, and breaks ties at random. wanderer.py is its port to
// Python: with the same seed, the two make the same moves.
#include <arena/micromouse.hpp>

using namespace arena::micromouse;

struct Wanderer {
  KnownMaze maze;
  Random random;
  std::map<Cell, int> visits;
  std::vector<Cell> goal;

  explicit Wanderer(const Briefing& briefing) : maze(briefing), random(briefing.seed) {}

  Move act(const Senses& now) {
    maze.learn(now);
    if (now.on_goal && goal.empty()) goal = {now.cell};
    if (goal.empty()) return wander(now);
    if (now.run == 1 && now.on_start) return end_exploration();
    return maze.best_move(now.cell, maze.steps_to(now.run == 1 ? std::vector{now.start} : goal, Unseen::wall));
  }

  Move wander(const Senses& now) {
    ++visits[now.cell];
    std::vector<Direction> ways;
    for (const Direction direction : directions) {
      if (now.open(direction) > 0) ways.push_back(direction);
    }
    random.shuffle(ways);
    const auto fewer_visits = [&](Direction a, Direction b) {
      return visits[now.cell.step(a)] < visits[now.cell.step(b)];
    };
    return {*std::min_element(ways.begin(), ways.end(), fewer_visits), 1};
  }
};

ARENA_AGENT(Wanderer)
