#include <gtest/gtest.h>

#include <numeric>

#include "plugins/micromouse/champion/champion.hpp"
#include "plugins/micromouse/champion/race.hpp"
#include "plugins/micromouse/champion/shortcuts.hpp"
#include "plugins/micromouse/champion/tolls.hpp"
#include "plugins/micromouse/champion/wall_model.hpp"
#include "plugins/micromouse/champion/worth.hpp"

namespace arena::micromouse::champion {
namespace {

Briefing briefing_for(int width, int height, std::vector<Cell> goals = {}) {
  Briefing briefing;
  briefing.width = width;
  briefing.height = height;
  briefing.goals = std::move(goals);
  return briefing;
}

/// `open_cells` are up, right, down and left.
Senses senses_at(Cell cell, std::array<int, 4> open_cells) { return {.cell = cell, .open_cells = open_cells}; }

Spot edge_of(const Chart& chart, Cell cell, Direction side) {
  return chart.spot_of(cell) + chart.headings()[static_cast<int>(side)];
}

TEST(WallModel, ExpectsACellWithThreeWallsToBeOpenOnItsFourthSide) {
  for (const Direction door : directions) {
    Chart chart(briefing_for(16, 16, {{14, 14}}));
    const Cell cell{6, 6};
    for (const Direction side : directions) {
      std::array<int, 4> away{};
      away[static_cast<int>(side)] = 1;
      if (side != door) chart.learn(senses_at(cell.step(side), away));
    }
    chart.guess_unseen_edges(shipped_wall_model());
    EXPECT_GT(chart.odds(edge_of(chart, cell, door)), 3);
  }
}

TEST(WallModel, ExpectsNoWallInsideTheGoal) {
  Chart chart(briefing_for(16, 16, {{7, 7}, {7, 8}, {8, 7}, {8, 8}}));
  chart.learn(senses_at({0, 0}, {1, 0, 0, 0}));
  chart.guess_unseen_edges(shipped_wall_model());
  EXPECT_GT(chart.odds(edge_of(chart, {7, 7}, Direction::up)), 5);
  EXPECT_LT(chart.odds(edge_of(chart, {7, 7}, Direction::down)), 1);
}

TEST(WallModel, ExpectsAMirroredMazeToStayMirrored) {
  const auto odds_opposite = [](bool open) {
    Chart chart(briefing_for(16, 16));
    Random random;
    for (int x = 1; x < 16; ++x) {
      for (int y = 1 + x % 2; y < 14; y += 2) {
        const bool is_open = random.below(2) == 0;
        for (const int column : {x, 32 - x}) chart.see(chart.spot_at(column, y), is_open);
      }
    }
    chart.see(chart.spot_at(6, 25), open);
    chart.guess_unseen_edges(shipped_wall_model());
    return chart.odds(chart.spot_at(26, 25));
  };
  EXPECT_GT(odds_opposite(true), 2 * odds_opposite(false));
}

TEST(Search, PrefersABlockWithWallsAroundItToOneWithAWallInside) {
  Chart chart(briefing_for(16, 16));
  for (const int y : {7, 9}) chart.see(chart.spot_at(6, y), false);
  chart.see(chart.spot_at(22, 7), false);
  const Worth worth = worth_for_search(chart, Tuning(Params{}));
  const float elsewhere = worth[chart.spot_at(15, 23)];
  EXPECT_GT(worth[chart.spot_at(8, 7)], worth[chart.spot_at(16, 23)]);
  EXPECT_LT(worth[chart.spot_at(21, 7)], elsewhere);
}

TEST(Search, FavoursNoPlaceOverAnother) {
  const Chart chart(briefing_for(16, 16));
  const Worth worth = worth_for_search(chart, Tuning(Params{}));
  for (int x = 1; x < 15; ++x) {
    for (int y = 1; y < 15; ++y) EXPECT_EQ(worth[chart.spot_of({x, y})], worth[chart.spot_of({1, 1})]);
  }
}

TEST(Tolls, WithoutCautionCountStepsAsTheSdkDoes) {
  const Briefing briefing = briefing_for(9, 7);
  Chart chart(briefing);
  KnownMaze maze(briefing);
  for (const Senses& now : {senses_at({0, 0}, {4, 0, 0, 0}), senses_at({3, 2}, {0, 2, 1, 1})}) {
    chart.learn(now);
    maze.learn(now);
  }
  chart.guess_unseen_edges(shipped_wall_model());
  const Costs costs = Tolls(chart, 0).costs_from({chart.start()});
  const Grid<int> steps = maze.steps_to({briefing.start}, Unseen::open);
  for (const Cell cell : maze.cells()) EXPECT_EQ(costs.to[chart.spot_of(cell)], steps[cell] * step_cost);
}

TEST(Lots, HoldInAsManyWorldsAsTheOddsSayAndOnlyGrow) {
  const Lots lots;
  for (Spot spot = 0; spot < 300; ++spot) {
    int count = 0;
    for_each_world(lots.draw(spot, 3), [&](int /*world*/) { ++count; });
    EXPECT_EQ(count, world_count * 3 / 4);
    EXPECT_FALSE(any(lots.draw(spot, 1) & ~lots.draw(spot, 3)));
  }
}

TEST(Shortcuts, AreWorthTheirExpectedSavingSharedAmongTheEdgesTheyNeed) {
  // +---+---+---+
  // |       | G |   The way round, by (0,2), (1,2), (1,0) and (2,0), takes five steps.
  // +   +   +   +
  // |   ?   ?   |
  // +   +   +   +
  // | S |       |
  // +---+---+---+
  Chart chart(briefing_for(3, 3, {{2, 2}}));
  chart.learn(senses_at({0, 0}, {2, 0, 0, 0}));
  chart.learn(senses_at({1, 2}, {0, 0, 2, 1}));
  chart.learn(senses_at({2, 0}, {2, 0, 0, 1}));
  chart.guess_unseen_edges(shipped_wall_model());
  Params plain;
  plain.set("optimism", "8");
  plain.set("saving_power", "1");
  plain.set("sharing_power", "1");
  const Lots lots;
  const Worth worth = worth_of_shortcuts(chart, Tuning(plain), lots, 5);

  // Only both edges together save steps: the mouse then goes up, across and up.
  const Spot first = edge_of(chart, {0, 1}, Direction::right);
  const Spot second = edge_of(chart, {1, 1}, Direction::right);
  float saving = 0;
  for_each_world(lots.draw(first, 8 * chart.odds(first)) & lots.draw(second, 8 * chart.odds(second)),
                 [&](int /*world*/) { saving += (5.0F - 3) / world_count; });
  ASSERT_GT(saving, 0);
  EXPECT_NEAR(worth[first], 31 * saving / 2, 1e-3);
  EXPECT_NEAR(worth[second], 31 * saving / 2, 1e-3);
  EXPECT_NEAR(std::accumulate(worth.begin(), worth.end(), 0.0F), 31 * saving, 1e-3);
}

// +---+---+---+---+---+
// | G                 |   The way round takes five steps, with a stop on any of (1,0), (2,0) and (3,0). Only the stop
// +---+ ? +---+---+   +   below the unseen edge can find the shortcut.
// | S                 |
// +---+---+---+---+---+
TEST(Race, StopsWhereItMaySeeAShortcutIfThatIsFree) {
  for (const int column : {1, 2, 3}) {
    Chart chart(briefing_for(5, 2, {{0, 1}}));
    for (int x = 0; x < 4; ++x) {
      for (const int y : {0, 1}) chart.see(edge_of(chart, {x, y}, Direction::right), true);
      if (x != column) chart.see(edge_of(chart, {x, 0}, Direction::up), false);
    }
    chart.see(edge_of(chart, {4, 0}, Direction::up), true);
    chart.guess_unseen_edges(shipped_wall_model());
    const std::vector<Spot> stops = race_route(chart, chart.start());
    ASSERT_EQ(stops.size(), 5);
    EXPECT_EQ(stops.back(), chart.spot_of({column, 0}));
    EXPECT_EQ(stops.front(), chart.spot_of({0, 1}));
  }
}

TEST(Race, TakesAShortcutThatItSeesOnTheWay) {
  Briefing briefing = briefing_for(5, 2, {{0, 1}});
  briefing.step_limit = 1000;
  Champion mouse(briefing);
  const auto act = [&](int run, Cell cell, std::array<int, 4> open_cells) {
    return mouse.act({.cell = cell, .run = run, .open_cells = open_cells});
  };
  act(1, {4, 0}, {1, 0, 0, 4});
  act(1, {4, 1}, {0, 0, 1, 4});
  const Move first = act(2, {0, 0}, {0, 4, 0, 0});
  ASSERT_EQ(first.direction, Direction::right);
  EXPECT_EQ(act(2, {first.length, 0}, {1, 4 - first.length, 0, first.length}).direction, Direction::up);
}

TEST(Tuning, TakesAConstantByItsFormerNameToo) {
  Params params;
  params.set("block_worth", "7");
  EXPECT_EQ(Tuning(params).values().at("search_block_worth"), 7);
}

}  // namespace
}  // namespace arena::micromouse::champion
