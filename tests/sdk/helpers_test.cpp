#include <gtest/gtest.h>

#include <arena/micromouse.hpp>
#include <arena/minesweeper.hpp>

namespace arena {
namespace {

using namespace micromouse;

TEST(Random, IsSplitMix64) { EXPECT_EQ(sdk::Random(0).next(), 0xE220A8397B1DCDAF); }

TEST(Params, AValueOfTheWrongKindThrows) {
  sdk::Params params;
  params.set("depth", "2.5");
  EXPECT_EQ(params.number("depth"), 2.5);
  EXPECT_TRUE(params.flag("absent", true));
  EXPECT_THROW(params.flag("depth"), std::invalid_argument);
}

TEST(KnownMaze, LearnsACorridorAndItsEndWall) {
  KnownMaze maze(8, 8);
  Senses now;
  now.open_cells = {5, 0, 0, 0};
  EXPECT_TRUE(maze.learn(now));
  EXPECT_FALSE(maze.learn(now));
  EXPECT_EQ(maze.edge({0, 5}, Direction::down), Edge::open);
  EXPECT_EQ(maze.edge({0, 6}, Direction::down), Edge::wall);
  EXPECT_EQ(maze.edge({0, 1}, Direction::right), Edge::unknown);

  const Grid<int> known = maze.steps_to({{0, 5}}, Unseen::wall);
  EXPECT_EQ((known[{0, 0}]), 2);
  EXPECT_EQ((known[{1, 5}]), unreachable);
  EXPECT_EQ((maze.steps_to({{0, 5}}, Unseen::open)[{1, 5}]), 1);
  EXPECT_EQ(maze.best_move({0, 0}, known).length, 3);
}

TEST(Board, ACellHasThreeFiveOrEightNeighbours) {
  const minesweeper::Board board(3, 3, 1);
  EXPECT_EQ(board.neighbours({0, 0}).size(), 3);
  EXPECT_EQ(board.neighbours({1, 0}).size(), 5);
  EXPECT_EQ(board.neighbours({1, 1}).size(), 8);
}

}  // namespace
}  // namespace arena
