#include <gmock/gmock.h>

#include "arena/core/game_tools.hpp"
#include "arena/core/text.hpp"
#include "arena/micromouse/instance.hpp"
#include "arena/micromouse/routes.hpp"
#include "tests/micromouse/mazes.hpp"
#include "tests/support/games.hpp"

namespace arena::games::micromouse {
namespace {

using testing::HasSubstr;
using testing::Not;

class MouseToolsTest : public testing::Test {
 protected:
  std::string show(const ToolRequest& request) const { return tools.show(file, nullptr, request).output; }

  void sit_down(const Maze& maze, const Settings& settings = {}) {
    played = {{"hook", instance_data(maze)}, complete_settings(*game, settings)};
    episode = game->start(played.instance, played.settings);
    console = tools.console(episode->briefing());
    console->observe(episode->observation());
  }

  void press(std::initializer_list<int> keys) {
    for (const int key : keys) {
      const std::optional<std::string> action = console->press(key);
      if (!action) continue;
      played.actions.push_back(*action);
      episode->apply(*action);
      if (!episode->outcome()) console->observe(episode->observation());
    }
    played.outcome = episode->outcome().value_or(episode->abandoned({Verdict::crashed, "<gone>\x1b[2J"}));
  }

  std::string screen() const { return console->screen(80, 24, false); }

  std::unique_ptr<Game> game = make_game();
  const GameTools& tools = *game->tools();
  SourceFile file{"hook.txt", hook};
  Playthrough played;
  std::unique_ptr<Episode> episode;
  std::unique_ptr<Console> console;
};

TEST_F(MouseToolsTest, SolveGivesTheFewestStepsAndTheRoute) {
  EXPECT_EQ(tools.solve(file, {}).output,
            "fewest steps: 4\n   1. up 1 to (0,1)\n   2. right 3 to (3,1)\n   3. right 1 to (4,1)\n"
            "   4. down 1 to (4,0)\n");
  EXPECT_THAT(tools.solve(file, {.format = "json"}).output,
              HasSubstr(R"({"fewest_steps": 4, "route": [[0, 0], [0, 1], [3, 1], [4, 1], [4, 0]], )"));
  EXPECT_THAT(tools.solve(file, {.settings = {{"start", "4,1"}}}).output, HasSubstr("fewest steps: 1\n"));
}

TEST_F(MouseToolsTest, SolveSaysWhenThereIsNoRoute) {
  const SourceFile cut("cut.txt", "+-+-+\n|S|G|\n+-+-+\n");
  EXPECT_THAT(tools.solve(cut, {.format = "json"}).output, HasSubstr(R"("fewest_steps": null)"));
  EXPECT_THAT(tools.solve(cut, {}).output, HasSubstr("no route"));
}

TEST(BestMoves, NoMoveFromAnyCellIsBetterThanTheBestOne) {
  const Maze maze = generated("classic-anygoal", 0);
  const Routes routes(maze);
  for (const Cell cell : maze.cells()) {
    const int steps = routes.steps_from(cell).value();
    EXPECT_EQ(steps == 0, maze.is_goal(cell));
    if (steps == 0) continue;
    EXPECT_EQ(routes.steps_from(destination(maze, cell, routes.best_move(cell).value())), steps - 1);
    for (const Direction direction : directions) {
      for (const int length : {1, 2, 3}) {
        EXPECT_GE(routes.steps_from(destination(maze, cell, {direction, length})), steps - 1);
      }
    }
  }
}

TEST_F(MouseToolsTest, ShowDrawsTheWallsAndMarks) {
  EXPECT_THAT(show({}), testing::StartsWith("    ┌───────────────────┐\n"
                                            "  1 │                   │\n"
                                            "    │   ╶───────────┐   │\n"
                                            "  0 │ S             │ G │\n"
                                            "    └───────────────┴───┘\n"
                                            "      0   1   2   3   4\n"));
  EXPECT_THAT(show({.colour = true}), HasSubstr("\x1b["));
}

TEST_F(MouseToolsTest, ShowAddsTheRouteAndTheMovesOnRequest) {
  EXPECT_THAT(show({.options = {{"route", "true"}}}), HasSubstr("1 │ → • • • • • → • ↓ │"));
  EXPECT_THAT(show({.options = {{"moves", "true"}}}), HasSubstr("0 │S↑1  ←1  ←2  ←3│ G │"));
  EXPECT_THAT(show({.format = "svg", .options = {{"moves", "true"}}}), HasSubstr(">←3</text>"));
  EXPECT_THAT(show({.format = "svg"}), Not(HasSubstr("←")));
}

TEST_F(MouseToolsTest, APersonCanPlayBothRunsWithTheKeys) {
  sit_down(read_text(hook));
  press({key_up, key_down, 'e', '3', key_up, key_right, 'd', key_down});
  EXPECT_EQ(played.outcome, (Outcome{Verdict::solved, 4.2, {{"run1", 2}, {"run2", 4}}, ""}));
}

TEST_F(MouseToolsTest, AMistypedKeyCostsNothing) {
  sit_down(read_text(hook));
  press({key_left});
  EXPECT_THAT(screen(), HasSubstr("A wall is in the way"));
  press({'z', '4', key_up, 'e'});
  EXPECT_THAT(screen(), HasSubstr("only on the start"));
  EXPECT_EQ(played.actions.size(), 1U);
}

TEST_F(MouseToolsTest, TheConsoleShowsAHiddenGoalOnlyOnceItIsFound) {
  sit_down(read_text(hook), {{"goal", "hidden"}});
  press({'3', key_up, key_right, key_right});
  EXPECT_THAT(screen(), Not(HasSubstr("G")));
  press({key_down, key_up});
  EXPECT_THAT(screen(), HasSubstr(" G "));
}

TEST_F(MouseToolsTest, TheConsoleFitsTheTerminalAndKeepsTheMouseInView) {
  sit_down(generated("halfsize", 0), {{"start", "31,20"}});
  const std::string text = console->screen(40, 15, false);
  const std::vector<std::string_view> lines = split(text, "\n");
  EXPECT_LT(lines.size(), 15U);
  for (const std::string_view line : lines) {
    EXPECT_LE(std::ranges::count_if(line, [](char c) { return (c & 0xC0) != 0x80; }), 40) << line;
  }
  EXPECT_THAT(text, HasSubstr("@"));
}

TEST_F(MouseToolsTest, AReplayShowsBothRunsAndWhereTheMouseStopped) {
  sit_down(read_text(hook));
  press({key_right, key_left, 'e', key_up, key_right});
  const std::string text = tools.draw_replay(played, {});
  EXPECT_THAT(text, HasSubstr("1 │ → • @ "));
  EXPECT_THAT(text, HasSubstr("0 │ S · · "));
  EXPECT_THAT(text, HasSubstr("run 1: 2 steps; run 2: 2 steps"));
  EXPECT_THAT(text, HasSubstr("4. right 1 to (1,1)"));
  EXPECT_THAT(text, Not(HasSubstr("\x1b")));
  EXPECT_THAT(tools.draw_replay(played, {.format = "svg"}), HasSubstr("&lt;gone&gt;"));
}

}  // namespace
}  // namespace arena::games::micromouse
