#include <map>

#include "arena/core/errors.hpp"
#include "arena/core/keyed_stream.hpp"
#include "tests/flags/fixtures.hpp"

namespace arena::games::flags {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using FlagsRules = FlagsTest;

std::map<int, int> clues_in(const std::string& observation) {
  std::map<int, int> clues;
  for (const auto& [cell, number] : decode_observation(observation).clues) clues[cell] = number;
  return clues;
}

TEST_F(FlagsRules, AMineKeepsTheTurnAndAMissPassesIt) {
  EXPECT_EQ(mover(), 0);
  send(at(0, 0));
  EXPECT_EQ(mover(), 0);
  send(at(0, 1));
  EXPECT_EQ(mover(), 1);
  send(at(2, 0));
  EXPECT_EQ(mover(), 0);
}

TEST_F(FlagsRules, ANumberCountsFoundMinesToo) {
  send(at(0, 0));
  send(at(0, 1));
  EXPECT_EQ(clues_in(match->observation_for(1)), (std::map<int, int>{{5, 3}}));
}

TEST_F(FlagsRules, AZeroOpensItsNeighboursAndPassesTheTurn) {
  send(at(4, 0));
  EXPECT_EQ(
      clues_in(match->observation_for(mover())),
      (std::map<int, int>{{2, 1}, {3, 0}, {4, 0}, {6, 3}, {7, 1}, {8, 0}, {9, 0}, {11, 1}, {12, 0}, {13, 0}, {14, 0}}));
  EXPECT_EQ(mover(), 1);
}

TEST_F(FlagsRules, EachSeatIsToldEverythingOnce) {
  EXPECT_EQ(match->observation_for(0), "");
  send(at(1, 0));
  EXPECT_THAT(decode_observation(match->observation_for(0)).own_mines, ElementsAre(1));
  send(at(0, 1, "a secret"));
  EXPECT_THAT(decode_observation(match->observation_for(1)).rival_mines, ElementsAre(1));
  EXPECT_THAT(match->observation_for(1), testing::Not(HasSubstr("secret")));
  send(at(0, 2));
  EXPECT_EQ(match->observation_for(1), encode(Observation{.own_mines = {10}}));
  send(at(2, 0));
  EXPECT_EQ(match->observation_for(0), encode(Observation{.clues = {{5, 3}, {2, 1}}, .rival_mines = {10}}));
}

TEST_F(FlagsRules, TheFirstToHoldMoreThanHalfWins) {
  for (const std::string& action : {at(0, 0), at(0, 1), at(1, 0)}) send(action);
  ASSERT_FALSE(match->movers().empty());
  send(at(0, 2));
  ASSERT_TRUE(match->movers().empty());
  EXPECT_EQ(match->outcome_of(0), (Outcome{Verdict::failed, 0, {{"mines", 1}}, ""}));
  EXPECT_EQ(match->outcome_of(1), (Outcome{Verdict::solved, 1, {{"mines", 2}}, ""}));
}

TEST_F(FlagsRules, PickingACellThatIsNotHiddenForfeitsEvenALead) {
  const std::map<std::string, std::string> complaints = {
      {at(0, 0), "step 3: picked (0,0), a mine that is already found"},
      {at(2, 0), "step 3: picked (2,0), which is already open"},
      {at(5, 0), "step 3: picked (5,0), which is off the 5x3 board"},
      {at(1, -1), "step 3: picked (1,-1), which is off the 5x3 board"},
      {"\xFF", "step 3: sent bytes that are no flags Action"}};
  for (const auto& [illegal, complaint] : complaints) {
    match = game->start_match(instance_of(three_mines), {});
    for (const std::string& action : {at(0, 0), at(0, 1), at(2, 0), illegal}) send(action);
    ASSERT_TRUE(match->movers().empty());
    EXPECT_EQ(match->outcome_of(0), (Outcome{Verdict::illegal_action, 0, {{"mines", 1}}, complaint}));
    EXPECT_EQ(match->outcome_of(1), (Outcome{Verdict::solved, 1, {{"mines", 0}}, ""}));
  }
}

TEST_F(FlagsRules, AFaultForfeitsThatSeatOnly) {
  send(at(0, 1));
  match->play(std::array{Ply(Fault{Verdict::time_limit, "slow"})});
  EXPECT_EQ(match->outcome_of(1), (Outcome{Verdict::time_limit, 0, {{"mines", 0}}, "slow"}));
  EXPECT_EQ(match->outcome_of(0).verdict, Verdict::solved);
}

TEST_F(FlagsRules, AFilesStartCellStaysHidden) {
  const Instance world = instance_of("3 5\n5 3\n1 1 0 0 0\n0 0 0 0 0\n1 0 0 0 0\n");
  EXPECT_EQ(world.data, instance_of(three_mines).data);
  EXPECT_EQ(game->start_match(world, {})->observation_for(0), "");
}

TEST_F(FlagsRules, ABoardThatCouldBeDrawnOrIsTooLargeIsSkippedOrRefused) {
  EXPECT_THAT(game->skip_reason(instance_of("**.\n...\n"), {}).value(), HasSubstr("needs an odd number"));
  EXPECT_THAT(game->skip_reason(instance_of("*" + std::string(most_cells, '.')), {}).value(), HasSubstr("limit"));
  for (const char* name : {"9x9/10", "9x9/0", "9x9/-1", "3x3/9", "0x3/1", "101x100/1", "9999999999x9999999999/1"}) {
    EXPECT_THROW(game->generator(name), InputError) << name;
  }
  for (const char* name : {"expert", "9x9/11-noguess", "9x9"}) EXPECT_FALSE(game->generator(name)) << name;
}

TEST_F(FlagsRules, NoCellOfAStandardBoardIsSaferThanAnother) {
  constexpr int boards = 2000;
  KeyedStream random(hash_of({"flags"}));
  const Generator standard = game->generator("standard").value();
  std::vector<int> mined(256);
  for (int index = 0; index < boards; ++index) {
    const Board board = decode_board(standard(random, index));
    ASSERT_EQ(board.grid, (Grid{16, 16}));
    ASSERT_EQ(board.mines.size(), 51);
    for (const int mine : board.mines) ++mined[mine];
  }
  // Five standard deviations.
  EXPECT_THAT(mined, testing::Each(testing::AllOf(testing::Gt(398 - 90), testing::Lt(398 + 90))));
}

}  // namespace
}  // namespace arena::games::flags
