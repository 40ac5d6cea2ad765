#include <nlohmann/json.hpp>

#include "arena/core/game_tools.hpp"
#include "tests/flags/fixtures.hpp"

namespace arena::games::flags {
namespace {

using testing::Not;

class FlagsDrawings : public FlagsTest {
 protected:
  /// One finds (0,0) and misses at (0,1); two finds the other two mines.
  Playthrough seen_from(std::size_t seat) const {
    const std::vector<Hand> hands = {{"one", {at(0, 0), at(0, 1, "<one's note>")}, {Verdict::failed}},
                                     {"two", {at(1, 0), at(0, 2)}, {Verdict::solved}}};
    return {instance_of(three_mines), {}, hands[seat].actions, hands[seat].outcome, {}, seat, hands};
  }
  std::string drawn(const Playthrough& playthrough) const { return tools.draw_replay(playthrough, {}); }

  const GameTools& tools = *game->tools();
};

TEST_F(FlagsDrawings, AReplayShowsWhoFoundEachMineAndWhoWon) {
  EXPECT_THAT(drawn(seen_from(0)), testing::HasSubstr("0 | A B . . . |\n1 | 3 . . . . |\n2 |>B . . . . |\n"));
  EXPECT_THAT(drawn(seen_from(1)), testing::HasSubstr("two (B) beat one (A) by 2 mines to 1."));
}

TEST_F(FlagsDrawings, AReplayThatIsCutShortGivesNoMineAway) {
  Playthrough playthrough = seen_from(1);
  playthrough.actions.clear();
  EXPECT_THAT(drawn(playthrough), testing::HasSubstr("0 | A . . . . |\n1 |>3 . . . . |\n2 | . . . . . |\n"));
  EXPECT_THAT(drawn(playthrough), testing::HasSubstr("B is to move."));
}

TEST_F(FlagsDrawings, AForfeitIsNamed) {
  Playthrough playthrough = seen_from(0);
  playthrough.hands[1] = {"two", {}, {Verdict::crashed}};
  EXPECT_THAT(drawn(playthrough), testing::HasSubstr("one (A) beat two (B) by forfeit (crashed), at 1 mine to 0."));
}

TEST_F(FlagsDrawings, ANoteShowsOnlyFromItsOwnSeat) {
  EXPECT_THAT(drawn(seen_from(0)), testing::HasSubstr("one's note"));
  EXPECT_THAT(tools.scene_json(seen_from(0)), testing::HasSubstr("one's note"));
  EXPECT_THAT(drawn(seen_from(1)) + tools.scene_json(seen_from(1)), Not(testing::HasSubstr("one's note")));
}

TEST_F(FlagsDrawings, TheSceneHasTheChancesBeforeEachPick) {
  const auto picks = nlohmann::json::parse(tools.scene_json(seen_from(0)))["picks"];
  ASSERT_EQ(picks.size(), 4);
  // 3 mines in 15 cells, then 2 in 14 beside the one that is found, then 2 in the 4 cells around the 3.
  EXPECT_EQ(picks[0]["risks"][0], 200);
  EXPECT_EQ(picks[1]["risks"], nlohmann::json::parse("[143, 0, 1000]"));
  EXPECT_EQ(picks[2]["risks"][0], 500);
}

TEST_F(FlagsDrawings, ABoardIsShownAndSolvedWithItsMines) {
  const SourceFile file("board", three_mines);
  EXPECT_THAT(tools.show(file, nullptr, {}).output, testing::HasSubstr("the first to find 2 wins"));
  EXPECT_EQ(tools.solve(file, {}).output, "3 mines: (0,0) (1,0) (0,2)\n");
  EXPECT_EQ(tools.solve(file, {"json"}).output, "{\"mines\":[[0,0],[1,0],[0,2]]}\n");
}

TEST_F(FlagsDrawings, APersonKnowsTheirSeatAndCanPickOnlyAHiddenCell) {
  send(at(0, 0));
  send(at(2, 1));
  const std::unique_ptr<Console> console = tools.console(match->briefing_for(1));
  console->observe(match->observation_for(1));
  EXPECT_THAT(console->screen(80, 24, false), testing::HasSubstr("(2,1)   you (B) 0   rival (A) 1   2 to win"));
  EXPECT_EQ(console->press(' '), std::nullopt);
  for (const int key : {key_left, key_up, key_up}) console->press(key);
  ASSERT_EQ(console->press(' '), at(1, 0));
  send(at(1, 0));
  console->observe(match->observation_for(1));
  EXPECT_THAT(console->screen(80, 24, false), testing::HasSubstr("you (B) 1   rival (A) 1"));
  EXPECT_EQ(console->press(key_enter), std::nullopt);
}

}  // namespace
}  // namespace arena::games::flags
