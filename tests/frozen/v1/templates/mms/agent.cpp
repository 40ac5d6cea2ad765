// A mouse that heads for the centre as if no unseen wall existed, one cell at a time, and stops there.
// To score better, go back and make a second run, with long moves: move_forward(8) costs 5, not 8.
#include <arena/mms.hpp>
#include <map>
#include <set>

using namespace arena::mms;

struct Mouse {
  Briefing maze;
  std::set<std::pair<Cell, Heading>> walls;

  explicit Mouse(Briefing briefing) : maze(std::move(briefing)) {}

  Command act(const Senses& now) {
    if (now.finished_runs > 0) return stop();
    if (now.wall_front) add_wall(now.cell, now.heading);
    if (now.wall_left) add_wall(now.cell, turned(now.heading, Side::left));
    if (now.wall_right) add_wall(now.cell, turned(now.heading, Side::right));

    const Side side = side_of(now.heading, flood().at(now.cell));
    return side == Side::front ? move_forward() : side == Side::left ? turn_left() : turn_right();
  }

  void add_wall(Cell cell, Heading heading) {
    walls.insert({cell, heading});
    walls.insert({cell.step(heading), turned(heading, Side::back)});
  }

  // The way to go from each cell, by a breadth-first search outward from the goal.
  std::map<Cell, Heading> flood() const {
    std::map<Cell, Heading> way;
    std::vector<Cell> queue = maze.goals();
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const Heading heading : compass) {
        const Cell beyond = queue[next].step(heading);
        if (!maze.contains(beyond) || walls.count({queue[next], heading}) > 0) continue;
        if (way.emplace(beyond, turned(heading, Side::back)).second) queue.push_back(beyond);
      }
    }
    return way;
  }
};

ARENA_AGENT(Mouse)
