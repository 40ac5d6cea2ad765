#include <gtest/gtest.h>

#include <set>

#include "tests/micromouse/mazes.hpp"

namespace arena::games::micromouse {
namespace {

int reachable_cells(const Maze& maze) {
  std::set<Cell> seen = {maze.start()};
  for (std::vector<Cell> stack = {maze.start()}; !stack.empty();) {
    const Cell cell = stack.back();
    stack.pop_back();
    for (const Direction side : directions) {
      if (maze.is_open(cell, side) && seen.insert(cell.step(side)).second) stack.push_back(cell.step(side));
    }
  }
  return static_cast<int>(seen.size());
}

struct Census {
  int openings = 0;
  int entrances = 0;
  int bare_posts = 0;
};

Census census_of(const Maze& maze) {
  Census census;
  for (const Cell cell : maze.cells()) {
    for (const Direction side : {Direction::up, Direction::right}) {
      if (!maze.is_open(cell, side)) continue;
      ++census.openings;
      if (maze.is_goal(cell) != maze.is_goal(cell.step(side))) ++census.entrances;
    }
    const Cell across{cell.x + 1, cell.y + 1};
    if (maze.is_open(cell, Direction::up) && maze.is_open(cell, Direction::right) &&
        maze.is_open(across, Direction::down) && maze.is_open(across, Direction::left)) {
      ++census.bare_posts;
    }
  }
  return census;
}

/// `preferences` are quarter turns, tried in order at every cell.
bool follower_arrives(const Maze& maze, const std::array<int, 4>& preferences) {
  Cell cell = maze.start();
  Direction heading = Direction::up;
  for (int step = 0; step < 4 * maze.cell_count() && !maze.is_goal(cell); ++step) {
    for (const int quarters : preferences) {
      if (!maze.is_open(cell, turned(heading, quarters))) continue;
      heading = turned(heading, quarters);
      break;
    }
    cell = cell.step(heading);
  }
  return maze.is_goal(cell);
}

TEST(MazeGenerator, ContestMazesKeepTheContestRules) {
  for (int seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    const int side = seed < 100 ? 16 : 32;
    const Maze maze = generated(side == 16 ? "classic" : "halfsize", seed);
    ASSERT_EQ(maze.width(), side);
    ASSERT_EQ(maze.height(), side);
    EXPECT_EQ(maze.goals(), maze.centre());
    EXPECT_EQ(maze.open_sides({0, 0}), bit_of(Direction::up));

    const Census census = census_of(maze);
    EXPECT_EQ(census.entrances, 1);
    EXPECT_EQ(census.bare_posts, 1) << "only the post in the middle of the goal touches no wall";
    EXPECT_GE(census.openings - (maze.cell_count() - 1), 8) << "loops";
    EXPECT_FALSE(follower_arrives(maze, {1, 0, -1, 2}));
    EXPECT_FALSE(follower_arrives(maze, {-1, 0, 1, 2}));
  }
}

TEST(MazeGenerator, EveryCellCanBeReachedAtEverySize) {
  for (int width = 1; width <= 9; ++width) {
    for (int height = 1; height <= 9; ++height) {
      for (int seed = 0; seed < 12; ++seed) {
        const std::string name = std::to_string(width) + 'x' + std::to_string(height) + (seed < 3 ? "" : "-anygoal");
        EXPECT_EQ(reachable_cells(generated(name, seed)), width * height) << name << ", seed " << seed;
      }
    }
  }
}

TEST(MazeGenerator, AnyGoalComesToEveryCellButTheStart) {
  std::set<Cell> goals;
  for (int seed = 0; seed < 600; ++seed) {
    const Maze maze = generated("7x6-anygoal", seed);
    goals.insert(maze.goals().begin(), maze.goals().end());
  }
  EXPECT_FALSE(goals.contains({0, 0}));
  EXPECT_EQ(goals.size(), 7U * 6U - 2) << "nor can the room take the cell by which the start is left";
}

TEST(MazeGenerator, TheStreamAloneDecidesTheMaze) {
  EXPECT_TRUE(generated("classic", 1) == generated("classic", 1));
  EXPECT_FALSE(generated("classic", 1) == generated("classic", 2));
}

TEST(MazeGenerator, OtherNamesAreNotOursAndOtherSizesAreRefused) {
  for (const char* name : {"expert", "x", "4x", "9x9/10", "rect-4x4", "-anygoal"}) EXPECT_FALSE(recipe_named(name));
  for (const char* name : {"0x4", "4x257", "99999999999x1"}) EXPECT_THROW(recipe_named(name), InputError);
}

}  // namespace
}  // namespace arena::games::micromouse
