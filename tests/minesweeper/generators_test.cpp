#include "arena/minesweeper/generators/generators.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "arena/minesweeper/solver/logic.hpp"
#include "arena/minesweeper/solver/solution.hpp"
#include "tests/minesweeper/fixtures.hpp"

namespace arena::games::minesweeper {
namespace {

using testing::HasSubstr;

Deal generate(std::string_view name, KeyedStream& random) {
  return decode_deal(generator_named(name).value()(random, 0));
}

/// Plays by the SAT route alone, which shares no reasoning with the generator.
bool sat_finishes(const Board& board) {
  Minefield field(board, FirstClick::safe);
  for (std::size_t open = 0; !field.over() && open < field.opened().size();) {
    open = field.opened().size();
    const Solution solution = solve_position(position_of(field), {.method = Method::sat});
    for (int cell = 0; cell < board.grid.cells(); ++cell) {
      if (solution.certainties[cell] == Certainty::safe && !field.over()) field.reveal(cell);
    }
  }
  return field.won();
}

TEST(MinesweeperGenerators, LevelsHaveTheirPublishedSizes) {
  KeyedStream random = seeded("levels");
  for (const auto& [name, width, height, mines] :
       {std::tuple("beginner", 9, 9, 10), std::tuple("beginner8", 8, 8, 10), std::tuple("intermediate", 16, 16, 40),
        std::tuple("expert", 30, 16, 99), std::tuple("7x3/5", 7, 3, 5)}) {
    const auto board = std::get<ShuffledBoard>(generate(name, random));
    EXPECT_EQ(std::tuple(board.grid.width, board.grid.height, board.mines), std::tuple(width, height, mines));
  }
}

TEST(MinesweeperGenerators, EveryLayoutThatTheRuleAllowsIsEquallyLikely) {
  // Three mines among the 12, 11 or 8 cells that a first reveal in the corner of a 4x3 board leaves.
  for (const auto& [rule, layouts] : {std::pair(FirstClick::unprotected, 220), std::pair(FirstClick::safe, 165),
                                      std::pair(FirstClick::opening, 56)}) {
    constexpr double expected = 100;
    KeyedStream random = seeded("uniform");
    std::map<std::vector<int>, int> times;
    for (int i = 0; i < expected * layouts; ++i) {
      ++times[lay_mines(std::get<ShuffledBoard>(generate("4x3/3", random)), 0, rule).mines];
    }
    ASSERT_EQ(times.size(), layouts);
    double chi_square = 0;
    for (const auto& [layout, seen] : times) chi_square += (seen - expected) * (seen - expected) / expected;
    EXPECT_NEAR(chi_square, layouts - 1, 4 * std::sqrt(2.0 * (layouts - 1)));
  }
}

TEST(MinesweeperGenerators, TheFirstRevealIsProtectedEvenOnAFullBoard) {
  KeyedStream random = seeded("protected");
  for (int cell = 0; cell < 25; ++cell) {
    EXPECT_FALSE(lay_mines({{5, 5}, 24, random.next_key()}, cell, FirstClick::safe).is_mine(cell));
    EXPECT_EQ(numbers_of(lay_mines({{5, 5}, 16, random.next_key()}, cell, FirstClick::opening))[cell], 0);
  }
}

TEST(MinesweeperGenerators, EntrantsWhoOpenElsewhereFaceAtMostOneOtherMine) {
  KeyedStream random = seeded("elsewhere");
  const auto shuffled = std::get<ShuffledBoard>(generate("expert", random));
  const Board first = lay_mines(shuffled, 0, FirstClick::safe);
  for (int cell = 1; cell < 480; ++cell) {
    const Board other = lay_mines(shuffled, cell, FirstClick::safe);
    EXPECT_GE(std::ranges::count_if(other.mines, [&](int mine) { return first.is_mine(mine); }), 98);
  }
}

// Run folders keep only the key, so a change here would change every stored board. The cells were worked out from the
// ChaCha20 test vector for the zero key, whose first words are ade0b876, 903df1a0 and e56a5d40.
TEST(MinesweeperGenerators, AKeyAlwaysGivesTheSameMines) {
  std::vector<int> mines{static_cast<int>(0xade0b876U % 480), static_cast<int>(1 + 0x903df1a0U % 479),
                         static_cast<int>(2 + 0xe56a5d40U % 478)};
  std::ranges::sort(mines);
  EXPECT_EQ(lay_mines({{30, 16}, 3}, 0, FirstClick::unprotected).mines, mines);
}

TEST(MinesweeperGenerators, NoGuessBoardsAreFinishedByLogicAlone) {
  KeyedStream random = seeded("no guess");
  for (const auto& [name, mines] : {std::pair("beginner-noguess", 10), std::pair("expert-noguess", 99),
                                    std::pair("12x12/48-noguess", 48), std::pair("12x1/2-noguess", 2)}) {
    for (int i = 0; i < 3; ++i) {
      const auto board = std::get<Board>(generate(name, random));
      EXPECT_EQ(board.mines.size(), mines);
      EXPECT_EQ(numbers_of(board)[board.start.value()], 0);
      EXPECT_TRUE(sat_finishes(board)) << name;
    }
  }
}

TEST(MinesweeperGenerators, LogicPuzzlesAreBeyondSingleClues) {
  KeyedStream random = seeded("puzzles");
  for (int i = 0; i < 5; ++i) {
    const auto board = std::get<Board>(generate("beginner-logic", random));
    Minefield field(board, FirstClick::safe);
    play_without_guessing(field, Logic::single_point);
    EXPECT_FALSE(field.over());
    EXPECT_TRUE(sat_finishes(board));
  }
}

TEST(MinesweeperGenerators, OtherNamesAreNotGenerators) {
  for (const char* name : {"", "expert-multi", "9x9", "x/", "9/9x9", "-noguess", "boards/9x9/10"}) {
    EXPECT_FALSE(generator_named(name)) << name;
  }
}

TEST(MinesweeperGenerators, ImpossibleSetsAreRefusedWithTheirCause) {
  KeyedStream random = seeded("impossible");
  for (const auto& [name, cause] :
       {std::pair("3x3/9", "room for 0 to 8 mines"), std::pair("0x3/0", "no cells"), std::pair("3x3/-1", "0 to 8"),
        std::pair("4000000000x4000000000/1", "limit of 262144"), std::pair("4x4/8-noguess", "0 to 7"),
        std::pair("200x200/9-noguess", "up to 10000"), std::pair("9x9/0-logic", "found no such board")}) {
    EXPECT_THAT(refusal([&, set = name] { generate(set, random); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace arena::games::minesweeper
