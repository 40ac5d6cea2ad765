#include <gmock/gmock.h>

#include "arena/core/errors.hpp"
#include "arena/micromouse/routes.hpp"
#include "plugins/micromouse/workshop/fitting.hpp"
#include "plugins/micromouse/workshop/trials.hpp"
#include "tests/micromouse_agents/course.hpp"
#include "tests/support/workspace.hpp"

namespace arena::micromouse::workshop {
namespace {

using games::micromouse::random_maze;
using games::micromouse::Routes;

Collection small_mazes(int count) {
  Collection collection;
  for (int seed = 0; seed < count; ++seed) collection.push_back({"maze", random_maze(8, 8, 10, seed)});
  deal_into_folds(collection);
  return collection;
}

TEST(Workshop, ViewsOfAMazeTakeAsManySteps) {
  const Maze maze = random_maze(11, 6, 10, 0);
  for (int view = 0; view < view_count; ++view) {
    const Maze turned = view_of(maze, view);
    EXPECT_EQ(Routes(turned).steps_from(turned.start()), Routes(maze).steps_from(maze.start()));
  }
}

TEST(Workshop, KeepsAMazeAndItsTurnedNearCopyInOneFold) {
  Collection collection = small_mazes(4);
  Maze copy = view_of(collection[2].maze, 5);
  for (int y = 0; y < 7; ++y) copy.open({3, y}, games::micromouse::Direction::up);
  collection.push_back({"copy", copy});
  deal_into_folds(collection);
  std::vector<int> folds;
  for (const Specimen& specimen : collection) folds.push_back(specimen.fold);
  EXPECT_THAT(folds, testing::ElementsAre(0, 1, 2, 3, 2));
}

TEST(Workshop, FitsTheSameModelFromTheSameSeedOnly) {
  const Collection mazes = small_mazes(2);
  EXPECT_EQ(source_of(fit_wall_model(mazes, 1)), source_of(fit_wall_model(mazes, 1)));
  EXPECT_NE(source_of(fit_wall_model(mazes, 1)), source_of(fit_wall_model(mazes, 2)));
}

TEST(Workshop, LearnsHowOpenItsMazesAre) {
  const auto odds_after = [](int open_percent) {
    const Maze maze = random_maze(12, 12, open_percent, 0);
    champion::Chart chart(briefing_for(maze, true));
    chart.guess_unseen_edges(fit_wall_model({{"maze", maze}}, 1));
    return chart.odds(chart.spot_at(12, 11));
  };
  EXPECT_LT(odds_after(0), 2);
  EXPECT_GT(odds_after(90), 5);
}

TEST(Workshop, PlaysAFoldAlikeWhateverElseThatFoldHolds) {
  Collection mazes = small_mazes(4);
  const Trials trials(mazes, 1);
  mazes.push_back({"open", random_maze(16, 16, 100, 0), 0});
  const Trials with_more(mazes, 1);
  const auto scores = [&](const Trials& by, int fold) {
    std::array<double, 5> all{};
    for (int seed = 0; seed < std::ssize(all); ++seed) {
      all[seed] = by.score({"maze", random_maze(12, 12, 10, seed), fold}, 0, false, {});
    }
    return all;
  };
  EXPECT_EQ(scores(trials, 0), scores(with_more, 0));
  EXPECT_NE(scores(trials, 1), scores(with_more, 1));
}

TEST(Workshop, TunesTheConstantsOfOneStageToItsMazes) {
  const Trials trials(small_mazes(4), 1);
  // Without loops there is no shortcut, so no detour pays.
  Collection trees;
  for (int seed = 0; seed < 8; ++seed) trees.push_back({"tree", random_maze(12, 12, 0, seed)});
  const Values ones = {{"detour_price", 1}, {"search_greed", 1}};
  const Values told = trials.tuned(trees, false, ones, 8);
  EXPECT_GT(told.at("detour_price"), 1);
  EXPECT_EQ(told.at("search_greed"), 1);
  const Values hidden = trials.tuned(trees, true, ones, 4);
  EXPECT_EQ(hidden.at("detour_price"), 1);
  EXPECT_NE(hidden.at("search_greed"), 1);
}

TEST(Workshop, RefusesTooFewMazes) {
  const test::Workspace user;
  user.write("notes.txt", "no maze here");
  EXPECT_THROW(read_collection(user.path()), InputError);
  EXPECT_THROW(Trials(small_mazes(3), 1), InputError);
}

TEST(Workshop, MakesTheShippedWeightsAgain) {
  const auto data = test::shared_data();
  if (!data) GTEST_SKIP() << "needs ../shared/data";
  const champion::WallModel fitted = fit_wall_model(read_collection(*data / "micromouse/classic"), 1);
  EXPECT_TRUE(source_of(fitted) == source_of(champion::shipped_wall_model())) << "run scripts/fit-wall-model";
}

}  // namespace
}  // namespace arena::micromouse::workshop
