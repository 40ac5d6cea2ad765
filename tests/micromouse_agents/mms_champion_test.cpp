#include <gtest/gtest.h>

#include "arena/mms/best_run.hpp"
#include "arena/mms/episode.hpp"
#include "plugins/mms/champion/course.hpp"
#include "tests/micromouse_agents/course.hpp"
#include "tests/support/workspace.hpp"

namespace arena::games::mms {
namespace {

namespace champion = arena::mms::champion;

double cheapest_run(const Maze& maze) {
  const BestRuns runs(maze, DistanceUnit::cell);
  return runs.cost_from(runs.best_pose_in({0, 0})).value();
}

/// Also expects a finished run, no crash, and that the mouse stops by itself.
Outcome drive(const Maze& maze, const std::string& work = "50") {
  MmsEpisode episode(with_mms_marks(maze), {});
  Outcome outcome = micromouse::play("mms", {"champion", {{"work", work}}}, episode, [] {});
  EXPECT_EQ(outcome.verdict, Verdict::solved) << maze.width() << "x" << maze.height();
  EXPECT_EQ(outcome.detail, "");
  EXPECT_EQ(outcome.metric("crashes"), 0);
  return outcome;
}

champion::Chart whole_chart_of(const Maze& maze) {
  arena::micromouse::Briefing briefing;
  briefing.width = maze.width();
  briefing.height = maze.height();
  champion::Chart chart(briefing);
  for (const Cell cell : maze.cells()) {
    for (const micromouse::Direction side : micromouse::directions) {
      const HalfCell edge = edge_of(cell, side);
      chart.see(chart.spot_at(edge.x, edge.y), maze.is_open(cell, side));
    }
  }
  return chart;
}

TEST(MmsCourse, CostsWhatTheRefereesCheapestRunDoes) {
  for (int seed = 0; seed < 20; ++seed) {
    const Maze maze = with_mms_marks(micromouse::random_maze(9, 7, 5 * seed, seed));
    const champion::Chart chart = whole_chart_of(maze);
    const std::vector<champion::Target> centre = {{chart.spot_at(9, 7)}, {chart.spot_at(8, 7)}, {chart.spot_at(9, 6)}};
    const champion::Course course(chart, std::nullopt, chart.start(), std::nullopt, centre);
    EXPECT_EQ(course.cost(), cheapest_run(maze) * champion::unit_cost) << "seed " << seed;
  }
}

TEST(MmsChampion, SolvesAnyShape) {
  int seed = 0;
  for (const auto& [width, height] : {std::pair{1, 3}, {3, 1}, {3, 3}, {4, 5}, {1, 256}, {256, 1}, {2, 40}, {17, 11}}) {
    for (const int open_percent : {0, 10, 50, 100}) drive(micromouse::random_maze(width, height, open_percent, ++seed));
  }
}

TEST(MmsChampion, MakesOneMoveWhenItCanSeeTheCentre) {
  const Outcome outcome = drive(micromouse::random_maze(1, 9, 0, 0));
  // Three and a half cells, to the centre's near edge.
  EXPECT_DOUBLE_EQ(outcome.score, 1.1 * (3.5 / 2 + 1));
}

TEST(MmsChampion, FinishesWheneverItsPlannerRunsOutOfWork) {
  for (int seed = 1; seed <= 40; ++seed) drive(micromouse::random_maze(12, 12, 10, seed), std::to_string(0.005 * seed));
}

TEST(MmsChampion, RefusesAMisspeltParam) {
  const test::Finished run =
      test::Workspace().arena({"run", "mms", "champion", "--on", "4x4:1", "--param", "champion.wrok=1"});
  EXPECT_NE((run.out + run.err).find("there is no param 'wrok'"), std::string::npos) << run.out << run.err;
}

TEST(MmsChampion, SolvesAMazeThatIsTooLargeToExplore) { drive(micromouse::random_maze(70, 70, 2, 0)); }

TEST(MmsChampion, RunsNearlyAsCheaplyAsIfItKnewTheMap) {
  double best_runs = 0;
  double cheapest_runs = 0;
  for (const Maze& maze : micromouse::generated("classic", 15)) {
    const Outcome outcome = drive(maze);
    best_runs += outcome.metric("best_run_turns").value() + outcome.metric("best_run_effective_distance").value();
    cheapest_runs += cheapest_run(maze);
  }
  EXPECT_LT(best_runs, 1.1 * cheapest_runs);
}

TEST(MmsChampion, MeetsItsMarkOnRealContestMazes) {
  const auto data = test::shared_data();
  if (!data) GTEST_SKIP() << "needs ../shared/data";
  const std::vector<Maze> mazes = micromouse::contest_mazes(*data);
  double sum = 0;
  for (const Maze& maze : mazes) sum += drive(maze).score;
  const double flood_fill = 114.1;
  EXPECT_LT(sum / static_cast<double>(mazes.size()), 0.8 * flood_fill);
}

}  // namespace
}  // namespace arena::games::mms
