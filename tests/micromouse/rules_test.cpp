#include <gmock/gmock.h>

#include "arena/micromouse/messages.hpp"
#include "tests/micromouse/mazes.hpp"
#include "tests/support/games.hpp"

namespace arena::games::micromouse {
namespace {

using testing::HasSubstr;
constexpr auto up = v1::DIRECTION_UP, right = v1::DIRECTION_RIGHT, down = v1::DIRECTION_DOWN, left = v1::DIRECTION_LEFT;

class MouseRules : public testing::Test {
 protected:
  void SetUp() override { start(hook); }

  Instance instance_of(const std::string& text) const { return {"maze", game->read(SourceFile("maze.txt", text))}; }
  void start(const std::string& text, const Settings& settings = {}) {
    episode = game->start(instance_of(text), complete_settings(*game, settings));
  }

  void move(int direction, int length) {
    v1::Action action;
    action.set_direction(static_cast<v1::Direction>(direction));
    action.set_length(length);
    episode->apply(action.SerializeAsString());
  }
  void wait(int steps) {
    for (int i = 0; i < steps; ++i) move(v1::DIRECTION_UNSPECIFIED, 0);
  }
  void end_exploration() {
    v1::Action action;
    action.set_end_exploration(true);
    episode->apply(action.SerializeAsString());
  }
  void go_to_goal_in_four_steps() {
    move(up, 1);
    move(right, 3);
    move(right, 1);
    move(down, 1);
  }

  v1::Observation senses() const {
    v1::Observation message;
    EXPECT_TRUE(message.ParseFromString(episode->observation()));
    return message;
  }
  v1::Briefing briefing() const {
    v1::Briefing message;
    EXPECT_TRUE(message.ParseFromString(episode->briefing()));
    return message;
  }
  Cell cell() const { return cell_of(senses().cell()); }
  Outcome outcome() const { return episode->outcome().value(); }

  std::unique_ptr<Game> game = make_game();
  std::unique_ptr<Episode> episode;
};

TEST_F(MouseRules, AHundredAndTwentyStepsScoreExactlyTwentyFour) {
  wait(100);
  end_exploration();
  wait(16);
  go_to_goal_in_four_steps();
  EXPECT_EQ(outcome(), (Outcome{Verdict::solved, 24, {{"run1", 100}, {"run2", 20}}, ""}));
}

TEST_F(MouseRules, SensorsCountTheOpenCellsToEachWall) {
  move(up, 1);
  move(right, 1);
  const v1::Observation now = senses();
  EXPECT_EQ(cell(), (Cell{1, 1}));
  EXPECT_THAT((std::array{now.open_up(), now.open_right(), now.open_down(), now.open_left()}),
              testing::ElementsAre(0, 3, 0, 1));
}

TEST_F(MouseRules, MoveIntoWallCostsAStepAndGoesNowhere) {
  move(up, 2);
  move(left, 1);
  EXPECT_EQ(cell(), (Cell{0, 0}));
  EXPECT_EQ(episode->abandoned({}).metric("run1"), 2);
}

TEST_F(MouseRules, ReachingTheGoalInRunOneEndsNothing) {
  go_to_goal_in_four_steps();
  EXPECT_FALSE(episode->outcome());
  EXPECT_TRUE(senses().on_goal());
  EXPECT_EQ(senses().run(), 1);
}

TEST_F(MouseRules, PassingOverTheGoalDoesNotCount) {
  start(hook, {{"goal_cells", "2,0"}});
  end_exploration();
  move(right, 3);
  EXPECT_FALSE(episode->outcome());
  move(left, 1);
  EXPECT_EQ(outcome().score, 62 / 30.0);
}

TEST_F(MouseRules, ExplorationEndsOnlyOnTheStart) {
  move(up, 1);
  end_exploration();
  EXPECT_EQ(outcome().verdict, Verdict::illegal_action);
  EXPECT_THAT(outcome().detail, HasSubstr("only on the start (0,0)"));
}

TEST_F(MouseRules, ExplorationEndsOnlyOnce) {
  end_exploration();
  EXPECT_EQ(senses().run(), 2);
  end_exploration();
  EXPECT_EQ(outcome().verdict, Verdict::illegal_action);
}

TEST_F(MouseRules, AnImpossibleMoveIsIllegalAndGetsTheWorstScore) {
  for (const auto& [direction, length] : {std::pair<int, int>{up, 4}, {up, -1}, {0, 1}, {5, 1}, {-1, 0}}) {
    start(hook);
    move(direction, length);
    EXPECT_EQ(outcome().verdict, Verdict::illegal_action);
    EXPECT_DOUBLE_EQ(outcome().score, 1001 * 31 / 30.0);
  }
}

TEST_F(MouseRules, TheLastAllowedStepMayStillWin) {
  wait(996);
  end_exploration();
  go_to_goal_in_four_steps();
  EXPECT_EQ(outcome().verdict, Verdict::solved);
}

TEST_F(MouseRules, ALargeMazeAllowsEightStepsACell) {
  start(write_maze(generated("classic", 0), "", "drawing").content);
  EXPECT_EQ(briefing().step_limit(), 2048);
  wait(2047);
  EXPECT_FALSE(episode->outcome());
  wait(1);
  EXPECT_EQ(outcome().verdict, Verdict::step_limit);
  EXPECT_DOUBLE_EQ(outcome().score, 2049 * 31 / 30.0);
  EXPECT_THAT(outcome().detail, HasSubstr("send end_exploration"));
}

TEST_F(MouseRules, AHiddenGoalIsLearnedOnlyByStoppingOnIt) {
  EXPECT_EQ(briefing().goals_size(), 1);
  start(hook, {{"goal", "hidden"}});
  EXPECT_EQ(briefing().goals_size(), 0);
  go_to_goal_in_four_steps();
  EXPECT_TRUE(senses().on_goal());
}

TEST_F(MouseRules, SettingsMoveTheStartAndTheGoals) {
  start(hook, {{"start", "3,1"}, {"goal_cells", "(1,0); (0,0)"}});
  EXPECT_EQ(cell(), (Cell{3, 1}));
  EXPECT_EQ(cell_of(briefing().goals(1)), (Cell{1, 0}));
  end_exploration();
  EXPECT_EQ(senses().run(), 2);
}

TEST_F(MouseRules, ABadSettingIsRefused) {
  for (const char* value : {"1", "a,b", "1,2,3", "-1,0", "0,256"}) {
    EXPECT_THROW(complete_settings(*game, {{"start", value}}), InputError) << value;
    EXPECT_THROW(complete_settings(*game, {{"goal_cells", value}}), InputError) << value;
  }
}

TEST_F(MouseRules, AMazeThatCannotBePlayedIsSkippedWithItsReason) {
  const auto reason = [&](const std::string& text, const Settings& settings) {
    return game->skip_reason(instance_of(text), complete_settings(*game, settings)).value_or("playable");
  };
  EXPECT_EQ(reason(hook, {}), "playable");
  EXPECT_THAT(reason(hook, {{"start", "4,0"}}), HasSubstr("is itself a goal"));
  EXPECT_THAT(reason(hook, {{"start", "5,0"}}), HasSubstr("outside this 5x2 maze"));
  EXPECT_THAT(reason("+-+-+\n|S|G|\n+-+-+\n", {}), HasSubstr("unreachable"));
}

TEST_F(MouseRules, ADamagedStoredMazeIsRefused) {
  Instance instance = instance_of(hook);
  instance.data.resize(instance.data.size() / 2);
  EXPECT_THROW(game->start(instance, {}), InputError);
}

}  // namespace
}  // namespace arena::games::micromouse
