#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "arena/micromouse/routes.hpp"
#include "tests/micromouse_agents/course.hpp"

namespace arena::games::micromouse {
namespace {

int manhattan(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

/// Follows a trip, and keeps the openings seen so far as a maze of their own.
struct Witness {
  explicit Witness(const Maze& whole) : maze(whole), seen(whole.width(), whole.height()) {}

  void stand_on(Cell cell) {
    visited.insert(cell);
    for (const Direction side : directions) {
      for (int passed = 0; passed < maze.open_cells(cell, side); ++passed) seen.open(cell.step(side, passed), side);
    }
  }

  std::vector<Cell> candidates() const {
    std::vector<Cell> cells = maze.cells();
    std::erase_if(cells, [&](Cell cell) { return visited.contains(cell) || seen.open_sides(cell) == 0; });
    return cells;
  }

  const Maze& maze;
  Maze seen;
  std::set<Cell> visited;
};

/// Calls `check(witness, from, to, steps)` for each walk from one newly visited cell to the next.
template <class Check>
void for_each_leg(const Mouse& mouse, const Maze& maze, Check check) {
  const std::vector<Cell> stops = send(mouse, maze).stops;
  Witness witness(maze);
  witness.stand_on(stops[0]);
  for (int from = 0, to = 1; to < std::ssize(stops); ++to) {
    if (witness.visited.contains(stops[to])) continue;
    check(witness, stops[from], stops[to], to - from);
    witness.stand_on(stops[to]);
    from = to;
  }
  EXPECT_EQ(std::ssize(witness.visited), maze.cell_count());
}

TEST(WallFollower, SolvesAMazeWithoutLoops) {
  for (int seed = 0; seed < 20; ++seed) {
    EXPECT_EQ(send({"wall-follower"}, random_maze(9, 7, 0, seed)).outcome.verdict, Verdict::solved) << seed;
  }
}

TEST(WallFollower, FindsAWallWhenItStartsInTheOpen) {
  Maze maze = random_maze(9, 9, 100, 0);
  maze.set_start({4, 4});
  maze.set_goals({{0, 0}});
  EXPECT_EQ(send({"wall-follower"}, maze).outcome.metric("run2"), 4 + 4 + 8 + 8);
}

TEST(WallFollower, NeverReachesTheCentreOfAContestMaze) {
  EXPECT_EQ(send({"wall-follower"}, generated("classic", 1)[0]).outcome.verdict, Verdict::step_limit);
}

TEST(FloodFill, CrossesAnOpenFloorInLongMovesThereAndBack) {
  Maze maze = random_maze(10, 10, 100, 0);
  maze.set_start({0, 0});
  maze.set_goals({{9, 6}});
  const Outcome outcome = send({"flood-fill"}, maze).outcome;
  EXPECT_EQ(outcome.metric("run1"), 2 * (3 + 2));
  EXPECT_EQ(outcome.metric("run2"), 3 + 2);
}

TEST(Complete, RacesByAShortestRoute) {
  for (const Maze& maze : generated("classic-anygoal", 10)) {
    EXPECT_EQ(send({"complete"}, maze, Goal::hidden).outcome.metric("run2"), Routes(maze).steps_from(maze.start()));
  }
}

TEST(Complete, GoesNextToTheUnvisitedCellThatTakesTheFewestSteps) {
  for_each_leg({"complete"}, random_maze(11, 9, 15, 1), [](Witness& witness, Cell from, Cell, int steps) {
    witness.seen.set_goals(witness.candidates());
    EXPECT_EQ(Routes(witness.seen).steps_from(from), steps);
  });
}

TEST(Complete, WithIntuitionTakesAnOpenUnvisitedNeighbourAtOnce) {
  const Mouse mouse{"complete", {{"intuition", "true"}}};
  for_each_leg(mouse, random_maze(11, 9, 30, 2), [](const Witness& witness, Cell from, Cell to, int steps) {
    for (const Direction side : directions) {
      if (!witness.maze.is_open(from, side) || witness.visited.contains(from.step(side))) continue;
      EXPECT_EQ(manhattan(from, to), 1);
      EXPECT_EQ(steps, 1);
    }
  });
}

TEST(Complete, WithTheHeuristicChoosesAmongTheFourNearestCandidates) {
  const Mouse mouse{"complete", {{"heuristic", "true"}}};
  for_each_leg(mouse, random_maze(11, 9, 30, 3), [](const Witness& witness, Cell from, Cell to, int) {
    const auto is_nearer = [&](Cell cell) { return manhattan(from, cell) < manhattan(from, to); };
    EXPECT_LT(std::ranges::count_if(witness.candidates(), is_nearer), 4);
  });
}

TEST(Incomplete, ExploresAsCompleteDoesAndGoesHomeFromTheGoal) {
  const Maze maze = random_maze(12, 12, 0, 4);
  const std::vector<Cell> stops = send({"incomplete"}, maze, Goal::hidden).stops;
  const std::vector<Cell> all_stops = send({"complete"}, maze, Goal::hidden).stops;
  const auto goal = std::ranges::find(stops, maze.goals()[0]);
  ASSERT_NE(goal, stops.end());
  EXPECT_TRUE(std::equal(stops.begin(), goal + 1, all_stops.begin()));
  EXPECT_EQ(stops.end() - goal - 1, Routes(maze).steps_from(maze.start()));
}

TEST(Champion, PlaysTheSameMazeTheSameWay) {
  const Maze maze = generated("classic", 1)[0];
  EXPECT_EQ(send({"champion"}, maze).stops, send({"champion"}, maze).stops);
}

TEST(Champion, TurnsHomeAsSoonAsItHasSeenTheWayToTheGoal) {
  Maze maze = random_maze(10, 1, 0, 0);
  maze.set_start({0, 0});
  maze.set_goals({{9, 0}});
  const Outcome outcome = send({"champion"}, maze).outcome;
  EXPECT_EQ(outcome.metric("run1"), 0);
  EXPECT_EQ(outcome.metric("run2"), 3);
}

TEST(Champion, NamesAParamThatIsOutOfRange) {
  const auto play = [] { send({"champion", {{"haze", "-1"}}}, random_maze(4, 4, 0, 0)); };
  EXPECT_THAT(play, testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("'haze' must be")));
}

}  // namespace
}  // namespace arena::games::micromouse
