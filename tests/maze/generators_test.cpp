#include "arena/maze/generators.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "arena/core/errors.hpp"
#include "arena/maze/judge.hpp"
#include "arena/maze/messages.hpp"
#include "arena/maze/solver.hpp"
#include "tests/maze/examples.hpp"
#include "tests/support/games.hpp"

namespace arena::games::maze {
namespace {

Maze generate(const std::string& name, int seed, std::size_t index = 0) {
  KeyedStream random = stream(seed);
  return decode_instance(make_game()->generator(name).value()(random, index));
}

bool is_connected(Maze maze) {
  for (maze.finish = 0; maze.finish < maze.size(); ++maze.finish) {
    if (shortest_path(maze).empty()) return false;
  }
  return true;
}

/// There is a second route exactly when some hallway of the first can be closed.
bool has_second_route(const Maze& maze) {
  const Rooms route = shortest_path(maze);
  for (std::size_t i = 1; i < route.size(); ++i) {
    std::vector<Hallway> open = maze.hallways();
    std::erase_if(open, [&](Hallway h) { return std::minmax(h.from, h.to) == std::minmax(route[i - 1], route[i]); });
    if (!shortest_path(make_maze(maze.places, open, maze.start, maze.finish)).empty()) return true;
  }
  return false;
}

bool is_colourable(const Maze& maze) { return !two_colouring(maze).on_odd_cycle; }

TEST(MazeGenerators, PlainMazeIsATreeOfTheNamedSize) {
  for (const auto& [name, rooms] : {std::pair{"rect-7x4", 28}, {"tri-4x7", 28}, {"tri-5x1", 5}, {"rect-1x1", 1}}) {
    for (int seed = 0; seed < 20; ++seed) {
      const Maze maze = generate(name, seed);
      ASSERT_EQ(maze.size(), rooms);
      ASSERT_EQ(maze.hallways().size(), rooms - 1);
      ASSERT_TRUE(is_connected(maze));
    }
  }
}

TEST(MazeGenerators, RowsComeBeforeColumns) {
  const Point corner = generate("rect-7x4", 0).places.back();
  EXPECT_EQ(corner.x, 3);
  EXPECT_EQ(corner.y, 6);
}

TEST(MazeGenerators, MultiMazeAlwaysHasASecondRoute) {
  for (const char* name : {"rect-2x2-multi", "tri-2x2-multi", "rect-2x9-multi", "rect-4x4-multi", "tri-6x3-multi"}) {
    for (int seed = 0; seed < 60; ++seed) {
      const Maze maze = generate(name, seed);
      ASSERT_TRUE(is_connected(maze) && has_second_route(maze)) << write_maze(maze);
    }
  }
}

TEST(MazeGenerators, HallwaysJoinOnlyNearestRooms) {
  for (const auto& [name, longest] : {std::pair{"rect-9x9-multi", 1.0}, {"tri-9x9-multi", std::sqrt(5.0)}}) {
    const Maze maze = generate(name, 1);
    for (const auto [from, to] : maze.hallways()) {
      EXPECT_LE(std::hypot(maze.places[from].x - maze.places[to].x, maze.places[from].y - maze.places[to].y),
                longest + 1e-9);
    }
  }
}

TEST(MazeGenerators, TriangularMultiMazesHaveOddCyclesAndSquareOnesNever) {
  for (int seed = 0; seed < 20; ++seed) {
    EXPECT_FALSE(is_colourable(generate("tri-20x10-multi", seed)));
    EXPECT_TRUE(is_colourable(generate("rect-20x10-multi", seed)));
  }
}

TEST(MazeGenerators, EdgeCasesComeInTurn) {
  for (int seed = 0; seed < 20; ++seed) {
    const auto edge_case = [&](int kind) { return generate("edge-cases", seed, seed * 6 + kind); };
    EXPECT_EQ(edge_case(0).size(), 1);
    EXPECT_TRUE(edge_case(1).size() > 1 && edge_case(1).start == edge_case(1).finish);
    EXPECT_TRUE(shortest_path(edge_case(2)).empty());
    EXPECT_TRUE(!is_connected(edge_case(3)) && is_colourable(edge_case(3)) && !shortest_path(edge_case(3)).empty());
    Maze odd = edge_case(4);
    odd.finish = two_colouring(odd).on_odd_cycle.value().from;
    EXPECT_TRUE(shortest_path(odd).empty());
  }
}

TEST(MazeGenerators, DeepCorridorIsWrittenReadSolvedAndJudged) {
  const Maze maze = maze_from(write_maze(generate("edge-cases", 0, 5)));
  const Answer answer = solve(maze);
  EXPECT_GE(answer[bfs]->size(), 300'000);
  EXPECT_EQ(judge(maze, answer), Mistakes{});
}

TEST(MazeGenerators, SizesOutOfRangeAreRefusedAndOtherNamesAreNotOurs) {
  const auto game = make_game();
  for (const char* name : {"rect-0x5", "tri-1x5-multi", "rect-2001x2000", "rect-99999999999999999999x2", "tri-2.5x3"}) {
    EXPECT_THROW(game->generator(name), InputError) << name;
  }
  for (const char* name : {"", "rect", "hex-3x3", "rect-3", "rect-3x3-mutli", "mazes/rect-3x3", "rect-3x3.txt"}) {
    EXPECT_FALSE(game->generator(name)) << name;
  }
}

}  // namespace
}  // namespace arena::games::maze
