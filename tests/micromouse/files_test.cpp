#include <gmock/gmock.h>

#include "tests/micromouse/mazes.hpp"

namespace arena::games::micromouse {
namespace {

using testing::HasSubstr;

/// A 3x2 maze with one wall inside, between (0,0) and (1,0), and its goal at (2,1).
const std::string numeric = "3,2\n2\n1\n1,6\n3,14\n9,12\n";
const std::string drawing = "o---o---o---o\n|         G |\no   o   o   o\n| S |       |\no---o---o---o\n";
const std::string num = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 0 0 0\n2 0 0 1 1 0\n2 1 1 1 0 0\n";

Maze small_maze() {
  Maze maze(3, 2);
  for (const int x : {0, 1, 2}) maze.open({x, 0}, Direction::up);
  for (const Cell cell : {Cell{0, 1}, Cell{1, 1}, Cell{1, 0}}) maze.open(cell, Direction::right);
  maze.set_goals({{2, 1}});
  return maze;
}

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
    text.replace(at, old.size(), with);
  }
  return text;
}

std::string as_utf16(std::string_view text) {
  std::string bytes = "\xFF\xFE";
  for (const char c : text) bytes += {c, '\0'};
  return bytes;
}

std::string refusal(const std::string& text) {
  return refusal_of([&] { read_text(text); });
}

void expect_read_as(const std::string& text, const Maze& maze) {
  SCOPED_TRACE(text);
  EXPECT_TRUE(looks_like_maze(SourceFile("maze.txt", text)));
  ASSERT_EQ(refusal(text), "accepted");
  EXPECT_TRUE(read_text(text) == maze);
}

TEST(MazeFiles, EachTextFormatGivesTheSameWalls) {
  Maze maze = small_maze();
  expect_read_as(numeric, maze);
  expect_read_as(drawing, maze);
  maze.set_goals({{1, 0}, {1, 1}});
  expect_read_as(num, maze);
}

TEST(MazeFiles, WithNoGoalInTheFileItIsTheCentre) {
  EXPECT_EQ(read_text("2\n1,6\n1,12\n").goals().size(), 4U);
  EXPECT_EQ(read_text("3,2\n1,6\n3,14\n9,12\n").goals(), (std::vector<Cell>{{1, 0}, {1, 1}}));
  EXPECT_EQ(read_text("+-+-+-+\n|     |\n+-+-+-+\n").goals(), (std::vector<Cell>{{1, 0}}));
}

TEST(MazeFiles, ABinaryMazeHasColumnsOfWallBits) {
  std::string bytes(256, '\x0F');
  bytes[3 * 16 + 5] = '\x1D';  // With a mouse's own mark in the upper bits.
  bytes[4 * 16 + 5] = '\x07';
  Maze maze(16, 16);
  maze.open({3, 5}, Direction::right);
  expect_read_as(bytes, maze);
}

TEST(MazeFiles, EveryFormatRoundTrips) {
  for (int seed = 0; seed < 10; ++seed) {
    for (const char* format : {"numeric", "square", "drawing", "num", "binary"}) {
      for (const char* name : {"classic", "halfsize"}) {
        const Maze maze = generated(name, seed);
        expect_read_as(write_maze(maze, name, format).content, maze);
      }
    }
  }
}

TEST(MazeFiles, EverySizeRoundTrips) {
  for (const char* name : {"1x1", "1x2", "2x1", "1x6", "6x1", "2x2", "6x6", "2x6", "4x9", "256x1", "256x256"}) {
    const Maze maze = generated(name, 0);
    for (const char* format : {"numeric", "drawing", "num"})
      expect_read_as(write_maze(maze, name, format).content, maze);
  }
}

TEST(MazeFiles, AFormatRefusesWhatItWouldLose) {
  const auto refusal_to_write = [](const Maze& maze, const char* format) {
    return refusal_of([&] { write_maze(maze, "final", format); });
  };
  Maze maze = small_maze();
  EXPECT_THAT(refusal_to_write(maze, "square"), HasSubstr("final: the square format cannot hold a 3x2 maze"));
  EXPECT_THAT(refusal_to_write(maze, "binary"), HasSubstr("only 16x16 and 32x32"));
  EXPECT_THAT(refusal_to_write(maze, "num"), HasSubstr("goal_cells=centre"));
  maze.set_start({2, 1});
  EXPECT_THAT(refusal_to_write(maze, "numeric"), HasSubstr("start=0,0"));
  expect_read_as(write_maze(maze, "", "drawing").content, maze);
}

TEST(MazeFiles, TheWayATextWasSavedChangesNothing) {
  for (const std::string& clean : {numeric, drawing, num}) {
    for (const std::string& saved : {
             replaced(clean, "\n", "\r\n"),
             "\xEF\xBB\xBF" + clean,
             as_utf16(clean),
             "\n\t" + replaced(clean, "\n", "  \n\n\t"),
             "Final round, 2019\n# by the club\n" + replaced(clean, "\n", "\n// checked\n"),
             replaced(clean, "\n", ";;\n"),
             '"' + replaced(clean, "\n", "\"\n\""),
             clean.substr(0, clean.size() - 1),
             "```text\n" + clean + "```\n",
         }) {
      expect_read_as(saved, read_text(clean));
    }
  }
}

TEST(MazeFiles, NumbersMayBeSeparatedInAnyUsualWay) {
  for (const char* separator : {";", ", ", "\t", " ", "\",\"", ".0,"}) {
    expect_read_as(replaced(numeric, ",", separator), small_maze());
  }
  expect_read_as("X,Y,N,E,S,W\n" + replaced(num, " ", ","), read_text(num));
}

TEST(MazeFiles, ADrawingMayUseOtherPostsWallsAndWidths) {
  for (const std::string& text : {
           replaced(drawing, "o", "+"),
           replaced(replaced(drawing, "o", "."), "-", "_"),
           replaced(drawing, "|", "#"),
           replaced(drawing, "---", "###"),
           replaced(replaced(drawing, "-", "─"), "|", "│"),
           replaced(drawing, "|         G", "|\t  G"),
           replaced(drawing, "|         G", "| →       G"),
           "```\n" + drawing + "```\noriginal by the club\n",
           std::string("+-+-+-+\n|    G|\n+ + + +\n|S|   |\n+-+-+-+\n"),
           std::string("+--+--+--+\n|      G |\n+  +     +\n|S |     |\n+--+--+--+\n"),
       }) {
    expect_read_as(text, small_maze());
  }
}

TEST(MazeFiles, AMistakeIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {replaced(numeric, "1,6", "3,6"), ":4: cell (0,0) is open to the right, but cell (1,0) has a wall on its left"},
      {replaced(numeric, "1,6", "9,6"), ":4: cell (0,0) is open to the left, but the outer wall"},
      {replaced(numeric, "3,14", "3,16"), ":5: cell (1,1) is 16"},
      {replaced(numeric, "3,14", "3,l4"), ":5: 'l4' is not a whole number"},
      {replaced(numeric, "3,14", "3"), ":5: column 1 has 1 number, but the maze is 2 high"},
      {replaced(numeric, "9,12\n", ""), ":5: the maze is 3 wide, but the file ends after 2 lines"},
      {numeric + "9,12\n", ":7: the maze is 3 wide, but here is one more"},
      {replaced(numeric, "\n2\n", "\n3\n"), ":2: goal (3,1) is outside"},
      {replaced(numeric, "\n2\n", "\n2,2\n"), ":3: the goals have 2 x coordinates"},
      {replaced(numeric, "3,2", "3000000000,2"),
       ":1: the maze is 3000000000x2, but width and height must be from 1 to"},
      {num + "1 1 1 0 0 0\n", ":7: cell (1,1) is already on line 4"},
      {replaced(num, "1 0 0 0 1 1\n", ""), "no line for cell (1,0)"},
      {replaced(num, "1 0 0 0 1 1", "1 0 0 0 2 1"), ":3: each of N, E, S and W"},
      {replaced(num, "1 0 0 0 1 1", "1 0 0 0 1"), ":3: expected X Y N E S W"},
      {"#N/A" + num.substr(1), "no line for cell (0,0)"},
      {"NaN" + num.substr(1), ":1: 'NaN' is not a whole number"},
      {num + "999999999 0 1 1 1 1\n", ":7: cell (999999999,0) is out of range"},
      {replaced(drawing, "| S |       |", "| S |"), ":4: this line has 5 characters"},
      {replaced(drawing, "| S |       |", "| S  |      |"), ":4: the '|' at character 6 is out of line"},
      {replaced(drawing, "G", "S"), ":2: both (0,0) and (2,1) are marked S"},
      {replaced(drawing, "o   o   o   o\n", ""), ":3: expected a line of posts"},
      {drawing.substr(0, 4 * 14), ":4: the drawing ends without its bottom wall"},
      {drawing.substr(0, 3 * 14), ":3: cell (0,0) is open at the bottom"},
      {drawing + drawing, ":6: expected a line of cells"},
      {std::string(255, '\x0F'), "256 bytes (16x16) or 1024 (32x32), but this has 255"},
  };
  for (const auto& [text, message] : mistakes) {
    EXPECT_THAT(refusal(text), HasSubstr(message));
    EXPECT_TRUE(looks_like_maze(SourceFile("maze.txt", text))) << text;
  }
}

TEST(MazeFiles, WhatIsNoMazeIsRefused) {
  EXPECT_EQ(refusal(" \n"), "maze.txt: the file is empty");
  EXPECT_THAT(refusal("Some mazes.\n"), HasSubstr("no micromouse maze"));
  EXPECT_THAT(refusal(std::string((8 << 20) + 1, '1')), HasSubstr("larger than 8 MiB"));
}

TEST(MazeFiles, OtherGamesFilesAndNotesDoNotLookLikeMazes) {
  for (const char* text : {
           "2\n0\n1\n0 1 0 0\n0 (0,0) 1 -1\n1 (1,0) 0 -1\n",
           "3 3\n1 1\n0 0 1\n0 1 0\n0 0 0\n",
           "3 6\n1 1\n0 0 1 0 0 1\n0 1 0 0 0 0\n0 0 0 1 1 0\n",
           "..*..\n.....\n*...*\n",
           ".*.*.\n.....\n.*.*.\n",
           "4x2/1\n.1.1.\n.1.1.\n.1.1.\n",
           "Board:\n000*0\n00000\nEvents:\n0.00 lc 2 2 (24 24)\n",
           "3x3/1\n1.1\n111\n000\n",
           "Mazes\n-----\nCollected in 2019.\n",
           "file,steps\nfinal.txt,16\n",
       }) {
    EXPECT_FALSE(looks_like_maze(SourceFile("notes.txt", text))) << text;
  }
}

TEST(MazeFiles, ADamagedFileIsReadOrRefusedButNeverCrashes) {
  KeyedStream random(hash_of({"damage"}));
  constexpr std::string_view alphabet = "0123456789,-o+.| \t\nSG#\"\xC3";
  for (int trial = 0; trial < 6000; ++trial) {
    std::string text = std::array{numeric, drawing, num}[trial % 3];
    for (int edits = random.between(1, 4); edits > 0; --edits) {
      text.replace(random.below(text.size()), random.below(4), random.below(3),
                   alphabet[random.below(alphabet.size())]);
    }
    EXPECT_NO_THROW(looks_like_maze(SourceFile("maze.txt", text))) << text;
    EXPECT_NO_THROW(refusal(text)) << text;
  }
}

}  // namespace
}  // namespace arena::games::micromouse
