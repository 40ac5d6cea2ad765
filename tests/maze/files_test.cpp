#include <gmock/gmock.h>

#include "arena/core/errors.hpp"
#include "arena/maze/messages.hpp"
#include "tests/maze/examples.hpp"

namespace arena::games::maze {
namespace {

using testing::HasSubstr;

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string refusal(const std::string& text) {
  try {
    maze_from(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

std::string refusal_with(const std::string& from, const std::string& to) {
  return refusal(replaced(nine_rooms, from, to));
}

TEST(MazeFile, FormsThatPeopleSaveReadLikeTheCleanFile) {
  const std::string last_room = "8 (2,2)  7 -1\n";
  for (const std::string& text : {
           "\xEF\xBB\xBF" + replaced(nine_rooms, "\n", " \r\n\r\n\t"),
           replaced(nine_rooms, "\n", " "),
           replaced(nine_rooms, " ", "\n"),
           replaced(nine_rooms, ",", " , "),
           replaced(replaced(nine_rooms, " ", ";"), "\n", ";;\n"),
           replaced(replaced(replaced(nine_rooms, " ", ","), "(", "\"("), ")", ")\""),
           replaced(replaced(nine_rooms, "(", ""), ")", ""),
           "Maze 7 (easy)\n# by the staff\n" + replaced(nine_rooms, "\n", " // note\n"),
           "# brackets (if any) are optional\n" + replaced(replaced(nine_rooms, "(", ""), ")", "") + "# (end)\n",
           replaced(replaced(nine_rooms, last_room, ""), "0 (0,0)", last_room + "0 (0,0)"),
           replaced(nine_rooms, "0 2 4 -1", "0 2 2 4 0 -1"),
           nine_rooms + nine_rooms_answer,
       }) {
    EXPECT_EQ(write_maze(maze_from(text)), nine_rooms) << text;
  }
}

TEST(MazeFile, AnyGraphRoundTripsExactly) {
  for (int seed = 0; seed < 200; ++seed) {
    KeyedStream random = stream(seed);
    const Maze maze = random_graph(random, 9);
    const SourceFile file("maze.txt", write_maze(decode_instance(encode_instance(maze))));
    ASSERT_TRUE(looks_like_maze(file));
    ASSERT_EQ(encode_instance(read_maze(file)), encode_instance(maze));
  }
}

TEST(MazeFile, HallwayListedAtOneEndIsRefusedByName) {
  EXPECT_EQ(refusal_with("3 5 1 -1", "3 5 1 7 -1"), "maze.txt:9: room 4 lists 7, but room 7 (line 12) does not list 4");
  EXPECT_EQ(refusal_with("6 8 -1", "6 -1"), "maze.txt:13: room 8 lists 7, but room 7 (line 12) does not list 8");
}

TEST(MazeFile, EachMistakeHasItsLineAndCause) {
  EXPECT_THAT(refusal(""), HasSubstr("maze.txt: there is no maze here"));
  EXPECT_THAT(refusal_with("9\n0\n8", "9\n0\n9"), HasSubstr(":3: the finish room is 9"));
  EXPECT_THAT(refusal_with("0 2 4 -1", "0 2 4"), HasSubstr(":6: room 1: its neighbours must end with -1"));
  EXPECT_THAT(refusal_with("0 2 4 -1", "0 2 40 -1"), HasSubstr(":6: room 1 lists 40"));
  EXPECT_THAT(refusal_with("0 2 4 -1", "0 two 4 -1"), HasSubstr(":6: room 1: expected a neighbour"));
  EXPECT_THAT(refusal_with("(0,1)", ""), HasSubstr(":8: room 3: expected its coordinates"));
  EXPECT_THAT(refusal_with("(0,1)", "(0,5;1,5)"), HasSubstr("a decimal mark must be a point"));
  EXPECT_THAT(refusal_with("(0,1)", "(nan,1)"), HasSubstr(":8: room 3: expected its x coordinate"));
  EXPECT_THAT(refusal_with("5 (2,1)", "2 (2,1)"), HasSubstr(":10: room 2 was already listed on line 7"));
  EXPECT_THAT(refusal_with("5 (2,1)  4 -1\n", ""), HasSubstr("room 5 is missing"));
  EXPECT_THAT(refusal_with("8 (2,2)  7 -1", "8 (2,2)  7"), HasSubstr(":13: room 8: the file ends before"));
  EXPECT_THAT(refusal(nine_rooms + "9 (3,3) -1\n"), HasSubstr(":14: the header says 9 rooms, but here is one more"));
  EXPECT_THAT(refusal(nine_rooms + "\nthe end\n"), HasSubstr(":15: 'the' follows the last room"));
}

TEST(MazeFile, HeaderBeyondTheLimitIsRefusedAtOnce) {
  EXPECT_EQ(refusal_with("9\n0", "4000001\n0"), "maze.txt:1: 4000001 rooms: the limit is from 1 to 4000000");
  EXPECT_THAT(refusal_with("9\n0", "99999999999999999999999\n0"), HasSubstr("the limit is from 1 to 4000000"));
  EXPECT_THAT(refusal_with("9\n0", "-9\n0"), HasSubstr("the limit is from 1"));
  EXPECT_THAT(refusal_with("9\n0", "4000000\n0"), HasSubstr("ends after 9: room 9 is missing"));
}

TEST(MazeFile, FilesOfOtherGamesAreNotRecognised) {
  for (const char* text :
       {"", "2,2\n1\n1\n3,6\n9,12\n", "o---o\n| S |\no---o\n", "3x1/1\n1.0\n", "2 2\n1 1\n0 1\n0 0\n"}) {
    EXPECT_FALSE(looks_like_maze(SourceFile("other", text))) << text;
  }
}

TEST(MazeFile, DamagedStoredMazeIsRefused) {
  Maze maze = maze_from(nine_rooms);
  maze.ends[3] = 9;
  EXPECT_THROW(decode_instance(encode_instance(maze)), InputError);
  EXPECT_THROW(decode_instance(""), InputError);
}

}  // namespace
}  // namespace arena::games::maze
