#include "arena/maze/tools.hpp"

#include <gmock/gmock.h>

#include "arena/core/text.hpp"
#include "arena/maze/generators.hpp"
#include "arena/maze/messages.hpp"
#include "tests/maze/examples.hpp"

namespace arena::games::maze {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

ToolResult show(const std::string& text, const ToolRequest& request = {}) {
  return MazeTools().show(SourceFile("maze.txt", text), nullptr, request);
}

std::unique_ptr<Console> console_for(const Maze& maze) {
  std::unique_ptr<Console> console = MazeTools().console("");
  console->observe(encode_observation(maze));
  return console;
}

std::optional<std::string> type(Console& console, std::string_view keys) {
  std::optional<std::string> action;
  for (const char key : keys) action = console.press(key);
  return action;
}

TEST(MazeSolve, PrintsTheThreeListsAsTextOrJson) {
  const SourceFile file("maze.txt", nine_rooms);
  EXPECT_EQ(MazeTools().solve(file, {}).output, nine_rooms_answer);
  EXPECT_EQ(MazeTools().solve(file, {.format = "json"}).output,
            "{\"dfs\": [0, 1, 4, 3, 6, 7, 8], \"bfs\": [0, 1, 4, 3, 6, 7, 8], \"coloring\": [0, 2, 4, 6, 8]}\n");
  const SourceFile apart("maze.txt", "2 0 1 0 1 0 0  0 (0,0) 0 -1  1 (1,0) -1");
  EXPECT_EQ(MazeTools().solve(apart, {}).output, "-1\n-1\n-1\n");
}

TEST(MazeShow, SquareMazeIsDrawnByItsWalls) {
  EXPECT_EQ(show(nine_rooms, {.options = {{"unsolved", "true"}}}).output,
            "9 rooms, 8 hallways, from room 0 to room 8\n\nrooms\n"
            "+-+-+-+\n|0 1 2|\n+-+ +-+\n|3 4 5|\n+ +-+-+\n|6 7 8|\n+-+-+-+\n");
  EXPECT_THAT(show(nine_rooms).output, HasSubstr("|0 1 2|   |S•●  |   |S•●  |   |●   ●|\n"));
}

TEST(MazeShow, TriangularMazeIsDrawnByItsHallways) {
  EXPECT_THAT(show("3 0 1 0 1 0 1  0 (0,0) 1 2 -1  1 (1,0) 0 2 -1  2 (0.5,0.87) 0 1 -1").output,
              AllOf(HasSubstr("0───1"), HasSubstr("\n ╲ ╱ "), HasSubstr("coloring: not 2-colourable")));
}

TEST(MazeShow, GraphOnNoLatticeIsListed) {
  EXPECT_THAT(show("3 0 1 0 0 0 0  0 (0,0) 1 2 -1  1 (0,0) 0 -1  2 (0,0) 0 -1").output, HasSubstr("0 leads to 1 2\n"));
}

TEST(MazeShow, AnswerIsJudgedFromTheSameStreamOrASecondFile) {
  EXPECT_FALSE(show(nine_rooms + nine_rooms_answer).failed);
  EXPECT_THAT(show(nine_rooms + nine_rooms_answer).output, HasSubstr("solved: 3 of 3"));
  const SourceFile wrong("answer.txt", "0 1 4 7 8 -1\n0 1 4 3 6 7 8 -1\n");
  const ToolResult result = MazeTools().show(SourceFile("maze.txt", nine_rooms), &wrong, {});
  EXPECT_TRUE(result.failed);
  EXPECT_THAT(result.output, AllOf(HasSubstr("dfs: wrong: no hallway from 4 to 7"), HasSubstr("+ +!+-+"),
                                   HasSubstr("bfs: right, 7 rooms"), HasSubstr("failed: 1 of 3")));
  EXPECT_EQ(result.note, "the answer ends before the coloring list");
  EXPECT_EQ(show(nine_rooms + wrong.text()).output, result.output);
}

TEST(MazeShow, AnyAnswerOnAnyGraphCanBeDrawn) {
  for (int seed = 0; seed < 300; ++seed) {
    KeyedStream random = stream(seed);
    const Maze maze = seed % 3 == 0 ? generate_edge_case(seed % 5, random) : random_graph(random, 7);
    Rooms rooms(random.below(9));
    for (Room& room : rooms) room = random.between(-2, maze.size());
    const Playthrough played{{"any", encode_instance(maze)}, {}, {encode_action({rooms, rooms, rooms})}};
    ASSERT_THAT(MazeTools().draw_replay(played, {}), AllOf(HasSubstr("coloring: "), Not(HasSubstr("\x1b"))));
    ASSERT_THAT(MazeTools().draw_replay(played, {.format = "svg"}),
                AllOf(HasSubstr("coloring: "), Not(HasSubstr("nan")), Not(HasSubstr("inf")), Not(HasSubstr("=\"-"))));
  }
}

TEST(MazeShow, MazeTooLargeToDrawStillGetsItsVerdict) {
  KeyedStream random = stream(0);
  const std::string output = show(write_maze(generate_maze({Tiling::square, 101, 100}, random)) + "-1 -1 -1").output;
  EXPECT_THAT(output, AllOf(HasSubstr("too large to draw"), HasSubstr("failed: 0 of 3")));
}

TEST(MazeReplay, EpisodeWithoutAnAnswerShowsTheMazeAlone) {
  const Playthrough crashed{{"nine", encode_instance(maze_from(nine_rooms))}};
  EXPECT_THAT(MazeTools().draw_replay(crashed, {}), AllOf(HasSubstr("|3 4 5|"), Not(HasSubstr("dfs"))));
}

TEST(MazeConsole, ThreeTypedListsBecomeTheAnswer) {
  const auto console = console_for(maze_from(nine_rooms));
  EXPECT_FALSE(type(*console,
                    "0 1x 5\x7f\n\x7f"
                    "4 -1\n=\n"));
  EXPECT_THAT(console->screen(80, 24, false), AllOf(HasSubstr("|0 1 2|"), HasSubstr("> coloring _")));
  EXPECT_EQ(decode_action(type(*console, "\n").value()), (Answer{Rooms{0, 1, 4}, Rooms{0, 1, 4}, Rooms{}}));
}

TEST(MazeConsole, ScreenFitsTheTerminalAndScrollsToTheLastRoom) {
  KeyedStream random = stream(0);
  const auto console = console_for(generate_maze({Tiling::square, 30, 30}, random));
  EXPECT_THAT(console->screen(40, 20, false), Not(HasSubstr("899|")));
  for (int press = 0; press < 50; ++press) {
    console->press(key_down);
    console->press(key_right);
  }
  const std::string screen = console->screen(40, 20, false);
  EXPECT_THAT(screen, HasSubstr("899|"));
  EXPECT_LE(std::ranges::count(screen, '\n'), 20);
  for (const std::string_view line : split(screen, "\n")) EXPECT_LE(line.size(), 40);
}

}  // namespace
}  // namespace arena::games::maze
