#include <gmock/gmock.h>

#include "arena/minesweeper/formats/file_kind.hpp"
#include "tests/minesweeper/fixtures.hpp"

namespace arena::games::minesweeper {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view plain = ".*.\n..*\n";
constexpr std::string_view uci = "2 3\n1 2\n0 1 0\n0 0 1\n";
constexpr std::string_view rawvf =
    "RawVF_Version: Rev6\nWidth: 3\nHeight: 2\nMines: 2\nBoard:\n0*0\n00*\nEvents:\n0.000 lc 1 1 (3 11)\n";

std::string replaced(std::string_view text, char old, std::string_view with) {
  std::string result;
  for (const char symbol : text) result += symbol == old ? std::string(with) : std::string(1, symbol);
  return result;
}

/// The same text as people, editors and spreadsheets save it.
std::vector<std::string> saved_forms(std::string_view text) {
  std::string utf16 = "\xFF\xFE";
  for (const char symbol : replaced(text, '\n', "\r\n")) utf16 += {symbol, '\0'};
  return {replaced(text, '\n', "\r\n"),
          "\xEF\xBB\xBF" + std::string(text),
          utf16,
          replaced(text, ' ', "\t"),
          replaced(replaced(text, ' ', ", "), '\n', ",,\n"),
          replaced(replaced(text, ' ', ";"), '\n', ";\n;;;\n"),
          '"' + replaced(replaced(text, ' ', "\",\""), '\n', "\"\n\""),
          "\n  " + replaced(text, '\n', "  \n\n  "),
          "# saved on Monday\n" + std::string(text) + "// the end",
          "```text\n" + std::string(text) + "```\n",
          "Week 3, board 2\n" + std::string(text),
          std::string(text) + "MSG:kept for later\n",
          std::string(text) + "\nGame created by a solver, version 1.04\nSeed = 12345\n77\n",
          std::string(text) + "---\n\x1A",
          std::string(text.substr(0, text.size() - 1))};
}

std::string board_refusal(std::string content) {
  return refusal([&] { read_board(file_of(std::move(content))); });
}

TEST(MinesweeperFiles, EveryBoardFormatPutsTheMinesWhereItsDescriptionSays) {
  for (const std::string& content :
       {std::string(plain), std::string(uci), std::string(rawvf), "\3\2\0\2\2\1\1\0"s, "\3\2\0\2\2\1\1\0saved\r\n"s}) {
    const Board board = board_of(content);
    EXPECT_EQ(board.grid, (Grid{3, 2}));
    EXPECT_THAT(board.mines, ElementsAre(1, 5));
  }
}

TEST(MinesweeperFiles, AUciStartCountsFromOneAndFromTheBottom) {
  EXPECT_EQ(board_of(std::string(uci)).start, 0);
  EXPECT_EQ(board_of("2 3\n2 1\n0 1 0\n0 0 1\n").start, 4);
}

TEST(MinesweeperFiles, AUciWorldMayHaveItsNumbersWrittenAsReals) {
  EXPECT_EQ(board_of("2.0,3.0,\n1.0,2.0,\n0.0,1.0,0.0\n0.000e+00 0.000e+00 1.000e+00\n"), board_of(std::string(uci)));
}

TEST(MinesweeperFiles, SavedFormsReadAsTheCleanFileDoes) {
  for (const std::string_view text : {plain, std::string_view(". * .\n. . *\n"), uci, rawvf}) {
    for (const std::string& form : saved_forms(text)) EXPECT_EQ(board_of(form), board_of(std::string(text))) << form;
  }
  for (const std::string_view text : {"3x2/2\n1 . .\n1 F .\n", "3x2x2\n1HH\n1FH\n", "2x1x2/?\n. 12\n\nF .\n"}) {
    for (const std::string& form : saved_forms(text)) {
      ASSERT_EQ(kind_of(file_of(form)), FileKind::position) << form;
      EXPECT_EQ(position_from(form), position_from(std::string(text))) << form;
    }
  }
}

TEST(MinesweeperFiles, EveryBoardFormatRoundTrips) {
  KeyedStream random = seeded("boards");
  for (int i = 0; i < 300; ++i) {
    const int longest = i % 50 == 0 ? 255 : 48;
    const Grid grid{random.between(1, longest), random.between(1, i % 2 == 0 ? 3 : longest)};
    const Board board =
        with_start(ShuffledBoard{grid, random.between(0, grid.cells() - 1), random.next_key()}, FirstClick::safe);
    for (const std::string_view format : {"uci", "rawvf", "plain", "mbf"}) {
      Board expected = board;
      if (format == "plain" || format == "mbf") expected.start.reset();
      ASSERT_EQ(board_of(write_board(board, format).content), expected) << format << ' ' << i;
    }
  }
}

TEST(MinesweeperFiles, EveryPositionFormatRoundTrips) {
  KeyedStream random = seeded("positions");
  for (int i = 0; i < 200; ++i) {
    Position position;
    int cells = 1;
    for (int axes = random.between(2, 4); axes > 0; --axes) cells *= position.sizes.emplace_back(random.between(1, 4));
    const bool flat = position.sizes.size() == 2;
    if (!random.one_in(3)) position.mines = random.between(0, cells);
    while (position.size() < cells) position.cells.push_back(random.between(Position::flagged, flat ? 8 : 26));
    ASSERT_EQ(position_from(write_position(position, "position")), position);
    if (flat && position.mines) {
      ASSERT_EQ(position_from(write_position(position, "mine")), position);
    } else {
      EXPECT_THAT(refusal([&] { write_position(position, "mine"); }), HasSubstr("only a flat position"));
    }
  }
}

TEST(MinesweeperFiles, AMineFileHasThreeWaysToWriteAMine) {
  EXPECT_EQ(position_from("5x1x3\nF?M1H"), position_from("5x1/3\nFFF1."));
}

TEST(MinesweeperFiles, AHeaderWithOneSizeIsALine) { EXPECT_EQ(position_from("3/?\n.1."), position_from("3x1/?\n.1.")); }

TEST(MinesweeperFiles, AWrongBoardGetsItsLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"...\n\n..\n", "f.txt:3: this row has 2 cells, but the first row has 3"},
      {"..o.\n....\n", "f.txt:1: cell 3 of this row is 'o'"},
      {"*...\n....\n..*.\nxx*\n", "f.txt:4: cell 1 of this row is 'x'"},
      {"#...\n....\n", "f.txt:1: cell 1 of this row is '#'"},
      {"# . . .\n. . . .\n", "f.txt:1: cell 1 of this row is '#'"},
      {".,.,.,.,*,.,.,.\n#N/A,.,.,.,.,.,.,.\n", "f.txt:2: cell 1 of this row is '#'"},
      {"**\n**\n", "every cell is a mine"},
      {"2 2\n1 1\n0 0\n1 0\n", "f.txt:2: the start cell '1 1' is a mine"},
      {"2 2\n3 1\n0 0\n1 0\n", "f.txt:2: the start cell '3 1' is off the board"},
      {"3 2\n1 1\n0 0\n0 1\n", "f.txt:4: the board ends after 2 rows, but line 1 promises 3"},
      {"1 2\n1 1\n0 0\n0 1\n", "f.txt:4: one row too many"},
      {"1 3\n1 1\n0 0 0\n1 3\n1 1\n0 1 0\n", "f.txt:4: one row too many"},
      {".*..\n....\nThe second board\n..*.\n....\n.*..\n....\n....\n....\n....\n....\n....\n....\n", "f.txt:3: cell 1"},
      {"2 3\n1 1\n010\n1\n", "f.txt:4: this row has 1 cell, but the header (rows, then columns) promises 3; a spread"},
      {"900000000000 900000000000\n1 1\n0\n", "f.txt:1: a 900000000000x900000000000 board is beyond the limit"},
      {"Width: 2\nHeight: 1\nMines: 2\nBoard:\n0*\n", "f.txt:3: Mines is 2, but the board has 1"},
      {"Width: two\nHeight: 1\nBoard:\n0*\n", "f.txt:1: Width must be a whole number"},
      {"RawVF_Version: Rev6\nWidth: 2\nHeight: 1\n", "no 'Board:' line"},
      {"\3\2\0\2\2\1"s, "an MBF file with 2 mines is 8 bytes long, but this one is 6"},
      {"\3\2\0\1\3\1"s, "(3,1), is off the 3x2 board"},
      {"\3\2\0\2\2\1\2\1"s, "(2,1) is listed twice"},
      {"2x1/1\n1.\n", "this is a position"},
      {"\n", "the file is empty"},
      {"Notes on the boards\n", "no minesweeper file"}};
  for (const auto& [content, message] : cases) EXPECT_THAT(board_refusal(content), HasSubstr(message));
}

TEST(MinesweeperFiles, AWrongPositionGetsItsLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"2x1\n1.\n", "f.txt:1: the header needs the number of mines"},
      {"2x1/many\n1.\n", "'many' is no number of mines"},
      {"2x0/1\n", "a size is a whole number from 1, not '0'"},
      {"2x1/1\n9.\n", "f.txt:2: cell 1 of this row is '9'"},
      {"2x1/1\n1é\n", "cell 2 of this row is 'é'"},
      {"2x1x1\n1.\n", "'H' if hidden"},
      {"3x1/1\n1.\n", "f.txt:2: this row has 2 cells, but the header promises 3"},
      {"2x1x1\n1H\nHH\nMSG:\n", "f.txt:3: one row too many"},
      {"2x1x1\n1H\n2x1x1\nH1\n", "f.txt:3: one row too many"},
      {"2x2x2/1\n. .\n. .\n\n. .\n", "f.txt:5: the board ends after 3 rows"},
      {"99999999999999999999x9/1\n", "limit of 4000000 cells"},
      {"3x3x3x3x3x3x3x3x3x3/1\n", "neighbours in all"},
      {"1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1/0\n", "limit of 16"}};
  for (const auto& [content, message] : cases) {
    EXPECT_THAT(refusal([text = content] { position_from(text); }), HasSubstr(message));
  }
}

TEST(MinesweeperFiles, OtherGamesFilesAndProseAreNotRecognised) {
  for (const std::string& content :
       {"2\n0\n1\n0 1 0 0\n0 (0,0) 1 -1\n1 (1,0) 0 -1\n"s, "2,2\n0,1\n0,1\n3,6\n9,12\n"s, "0 0 1 1 1 1\n"s,
        ". . .\n|   |\n. . .\n"s, "+---+\n| G |\n+---+\n"s, "\x0e\x0a\x08\x08" + std::string(252, '\x0a'),
        "# Boards\n\nThese came from the course...\n"s, ""s}) {
    EXPECT_EQ(kind_of(file_of(content)), FileKind::unknown) << content;
  }
}

TEST(MinesweeperFiles, MbfRefusesABoardThatItCannotHold) {
  EXPECT_THAT(refusal([] { write_board({{256, 1}}, "mbf"); }), HasSubstr("up to 255x255"));
}

TEST(MinesweeperFiles, AGeneratedBoardIsWrittenAsAUciWorldWhoseStartKeepsTheRule) {
  const auto game = make_game();
  KeyedStream random = seeded("written");
  for (int i = 0; i < 20; ++i) {
    const Instance instance{"", game->generator("expert").value()(random, 0)};
    const SourceFile file =
        file_of(game->write(instance, {{"first_click", "opening"}}, game->info().file_formats[0]).content);
    EXPECT_EQ(kind_of(file), FileKind::uci);
    const Board board = read_board(file);
    EXPECT_EQ(numbers_of(board)[board.start.value()], 0);
  }
}

}  // namespace
}  // namespace arena::games::minesweeper
