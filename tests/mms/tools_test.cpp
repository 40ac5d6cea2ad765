#include <gmock/gmock.h>

#include <climits>
#include <set>
#include <tuple>

#include "arena/core/game_tools.hpp"
#include "arena/mms/best_run.hpp"
#include "tests/micromouse/mazes.hpp"
#include "tests/mms/simulator.hpp"

namespace arena::games::mms {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A search forwards over whole commands, of every length.
double cheapest_by_trying_every_command(const Maze& maze, double half_step) {
  using State = std::tuple<double, int, int, int>;
  std::set<State> queue = {{0, 1, 1, 0}, {0, 1, 1, 2}};
  std::set<std::tuple<int, int, int>> done;
  while (true) {
    const auto [cost, x, y, heading] = queue.extract(queue.begin()).value();
    const Pose pose{{x, y}, heading};
    if (maze.is_goal(pose.cell())) return cost;
    if (!done.emplace(x, y, heading).second) continue;
    for (const int eighths : {1, 2, 6, 7}) queue.emplace(cost + 1, x, y, (heading + eighths) % 8);
    for (int half_steps = 1; half_steps <= free_half_steps(maze, pose, INT_MAX); ++half_steps) {
      const double d = half_steps * half_step;
      const HalfCell to = pose.advanced(half_steps).place;
      queue.emplace(cost + (d <= 2 ? d : d / 2 + 1), to.x, to.y, heading);
    }
  }
}

TEST(MmsTools, SolveGivesCommandsThatMakeTheCheapestRun) {
  for (int seed = 0; seed < 12; ++seed) {
    const Maze maze = micromouse::generated(seed < 8 ? "10x9" : "9x1", seed);
    const std::string drawing = micromouse::write_maze(maze, "", "drawing").content;
    const Settings settings = {{"distance_unit", seed % 2 == 0 ? "cell" : "half"}};
    Simulator mms(drawing, settings);
    const std::string answer =
        mms.game().tools()->solve(SourceFile("maze.txt", drawing), {.settings = settings}).output;
    EXPECT_THAT(mms.send(answer), Not(HasSubstr("crash")));

    const double cheapest = cheapest_by_trying_every_command(maze, seed % 2 == 0 ? 0.5 : 1);
    const Outcome outcome = mms.exit();
    EXPECT_EQ(*outcome.metric("best_run_turns") + *outcome.metric("best_run_effective_distance"), cheapest);
    EXPECT_EQ(std::stod(answer.substr(answer.find(':') + 1)), cheapest);
  }
}

TEST(MmsTools, SolveSaysWhenThereIsNoRoute) {
  const SourceFile cut("cut.txt", "+-+-+-+\n| |   |\n+-+-+-+\n");
  EXPECT_EQ(make_game()->tools()->solve(cut, {.format = "json"}).output,
            "{\"cheapest_run\": null, \"commands\": null}\n");
}

TEST(MmsTools, ShowDrawsTheWayToGoFromEveryCellOnRequest) {
  const ToolRequest request{.options = {{"moves", "true"}}};
  EXPECT_THAT(make_game()->tools()->show(SourceFile("yard.txt", yard), nullptr, request).output,
              HasSubstr("4 │ →   →   ↓   ←   ← │"));
}

TEST(MmsTools, AReplayShowsTheBestRunAndWhatTheProgramLeftDrawn) {
  Simulator mms;
  mms.send(
      "setText 3 0 old\nsetColor 3 0 y\nclearAllText\nclearAllColor\nsetText 4 0 <b>\nsetText 9 9 far\n"
      "setColor 4 0 r\nsetWall 0 0 e\nsetWall 2 0 e\nsetWall 0 0 w\nmoveForward\nackReset\n" +
      to_centre + "moveForward\n");
  const Playthrough played = mms.playthrough(mms.exit());
  const GameTools& tools = *mms.game().tools();

  const std::string text = tools.draw_replay(played, {});
  EXPECT_THAT(text, HasSubstr("4 │ → • • • ↓ "));
  EXPECT_THAT(text, HasSubstr("0 │ S │       ║    <b>│"));
  EXPECT_THAT(text, HasSubstr("best run: turns 2 + effective distance 22 = 24"));
  EXPECT_THAT(text, HasSubstr("×╌"));

  const std::string svg = tools.draw_replay(played, {.format = "svg"});
  EXPECT_THAT(svg, HasSubstr(">&lt;b&gt;</text>"));
  EXPECT_THAT(svg, HasSubstr("#f02020"));
  EXPECT_THAT(svg, Not(HasSubstr("#f0dc00")));
}

}  // namespace
}  // namespace arena::games::mms
