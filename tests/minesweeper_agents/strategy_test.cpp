#include <gtest/gtest.h>

#include <map>
#include <set>

#include "plugins/minesweeper/strategy/champion.hpp"
#include "plugins/minesweeper/strategy/safest.hpp"
#include "tests/minesweeper_agents/table.hpp"

namespace arena::strategy {
namespace {

/// Rows of numbers, `.` for an unknown cell and `F` for a known mine. `mines` counts those too.
Knowledge position(const std::vector<std::string>& rows, int mines) {
  Knowledge knowledge(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), mines);
  for (int y = 0; y < knowledge.height(); ++y) {
    for (int x = 0; x < knowledge.width(); ++x) {
      if (rows[y][x] == 'F') knowledge.settle(knowledge.cell(x, y), true);
      if (std::isdigit(rows[y][x]) != 0) knowledge.learn_number(knowledge.cell(x, y), rows[y][x] - '0');
    }
  }
  knowledge.apply_single_points();
  return knowledge;
}

/// The most layouts that any way of playing wins, by trying every cell that is not open at every turn.
class PerfectPlay {
 public:
  PerfectPlay(const Knowledge& knowledge, const Region& region) {
    for (const int cell : region.cells) {
      std::uint64_t& mask = neighbours_.emplace_back();
      for (const int other : knowledge.unknown_around(cell)) {
        mask |= std::uint64_t{1} << (std::ranges::find(region.cells, other) - region.cells.begin());
      }
    }
  }

  int wins(const std::vector<std::uint64_t>& layouts) {
    if (const auto known = known_.find(layouts); known != known_.end()) return known->second;
    int best = 1;
    for (int cell = 0; cell < std::ssize(neighbours_); ++cell) best = std::max(best, wins_after(layouts, cell));
    return known_[layouts] = best;
  }

  /// 0 if opening the cell changes nothing.
  int wins_after(const std::vector<std::uint64_t>& layouts, int cell) {
    std::map<int, std::vector<std::uint64_t>> by_number;
    for (const std::uint64_t layout : layouts) {
      if ((layout >> cell & 1) == 0) by_number[std::popcount(layout & neighbours_[cell])].push_back(layout);
    }
    int total = 0;
    for (const auto& [number, rest] : by_number) total += rest.size() < layouts.size() ? wins(rest) : 0;
    return total;
  }

 private:
  std::vector<std::uint64_t> neighbours_;
  std::map<std::vector<std::uint64_t>, int> known_;
};

/// Calls `check` at each position of some small, crowded games where a guess is due and the rest of the board is a
/// region of a few layouts. Gives how many there were.
template <class Check>
int for_endgames(Check check) {
  int endgames = 0;
  for (int game = 0; game < 400; ++game) {
    Table table({6, 4, 7}, std::to_string(game));
    Champion champion(trained_model(), {.look_ahead = {.first = {1, 1}}, .endgame_layouts = 1});
    while (table.play_until_stuck(champion)) {
      counting::Budget budget;
      const std::optional<Region> region = find_region(table.knowledge(), champion.odds(), 30, budget);
      if (region && std::ssize(region->cells) == table.knowledge().unknown_cells()) {
        check(table.knowledge(), champion.odds(), *region);
        ++endgames;
      }
      table.reveal(champion.guess(table.knowledge()));
    }
  }
  return endgames;
}

int index_in(const Region& region, int cell) {
  return static_cast<int>(std::ranges::find(region.cells, cell) - region.cells.begin());
}

TEST(Deduction, ACellCalledCertainIsWhatItIsCalled) {
  int deductions = 0;
  for (int game = 0; game < 150; ++game) {
    Table table(game % 2 == 0 ? Table::Level{30, 16, 99} : Table::Level{8, 8, 16}, std::to_string(game));
    Knowledge& knowledge = table.knowledge();
    Safest safest;
    while (!table.field().over()) {
      knowledge.apply_single_points();
      if (!knowledge.has_safe_cells()) safest.deduce(knowledge);
      const std::vector<int> safe = knowledge.take_safe_cells();
      for (const int cell : safe) ASSERT_FALSE(table.is_mine(cell)) << game;
      for (const int cell : safe) table.reveal(cell);
      if (safe.empty()) table.reveal(safest.guess(knowledge));
      deductions += static_cast<int>(safe.size());
    }
    for (int cell = 0; cell < knowledge.size(); ++cell) {
      ASSERT_TRUE(knowledge.state(cell) != Knowledge::State::mine || table.is_mine(cell)) << game;
    }
  }
  EXPECT_GT(deductions, 10'000);
}

TEST(Deduction, TheMineCountClearsTheFreeCells) {
  Knowledge knowledge = position({"1...", "...."}, 1);
  Safest().deduce(knowledge);
  const std::vector<int> safe = knowledge.take_safe_cells();
  EXPECT_EQ(std::set(safe.begin(), safe.end()),
            (std::set{knowledge.cell(2, 0), knowledge.cell(3, 0), knowledge.cell(2, 1), knowledge.cell(3, 1)}));
}

TEST(Endgame, ARegionListsAsManyLayoutsAsAreCounted) {
  const int endgames = for_endgames([](const Knowledge&, const Odds& odds, const Region& region) {
    EXPECT_NEAR(std::log(region.layouts.size()), odds.log_layouts(), 1e-9);
  });
  EXPECT_GT(endgames, 100);
}

TEST(Endgame, AFullSearchPlaysPerfectly) {
  for_endgames([](const Knowledge& knowledge, const Odds&, const Region& region) {
    counting::Budget budget;
    const auto plan = Endgame().solve(knowledge, region, {Region::most_cells, Region::most_cells}, budget);
    ASSERT_TRUE(plan);
    PerfectPlay perfect(knowledge, region);
    EXPECT_EQ(plan->wins, perfect.wins(region.layouts));
    EXPECT_EQ(plan->wins, perfect.wins_after(region.layouts, index_in(region, plan->cell)));
  });
}

TEST(Endgame, GivesUpWhenTheBudgetRunsOut) {
  Knowledge knowledge = position({"1...", "....", "...."}, 4);
  Odds odds;
  counting::Budget plenty;
  ASSERT_TRUE(odds.update(knowledge, plenty));
  const std::optional<Region> region = find_region(knowledge, odds, 1000, plenty);
  ASSERT_TRUE(region);
  EXPECT_EQ(region->layouts.size(), 3 * 56);
  counting::Budget little(100);
  EXPECT_FALSE(Endgame().solve(knowledge, *region, {8, 3}, little));
}

TEST(CoinFlips, TakingAnUnavoidableOneAtOnceLosesNothing) {
  int flips_taken = 0;
  for_endgames([&](const Knowledge& knowledge, const Odds& odds, const Region& region) {
    CoinFlips flips;
    counting::Budget budget;
    flips.weigh(knowledge, odds, region.cells, budget);
    if (!flips.unavoidable()) return;
    ++flips_taken;
    PerfectPlay perfect(knowledge, region);
    EXPECT_EQ(perfect.wins_after(region.layouts, index_in(region, *flips.unavoidable())), perfect.wins(region.layouts));
  });
  EXPECT_GT(flips_taken, 20);
}

TEST(Champion, TakesASealedFiftyFiftyBeforeASaferCell) {
  Knowledge knowledge = position({"..F.........", "36F.........", "FFF........."}, 9);
  Champion champion;
  champion.deduce(knowledge);
  ASSERT_FALSE(knowledge.has_safe_cells());
  const int cell = champion.guess(knowledge);
  EXPECT_EQ(knowledge.y(cell), 0);
  EXPECT_LT(knowledge.x(cell), 2);
}

TEST(RoughGuess, AvoidsTheNeighboursOfAHighNumber) {
  const Knowledge knowledge = position({"2...1.", "......"}, 4);
  EXPECT_GE(knowledge.x(roughly_safest(knowledge)), 3);
}

TEST(Allowance, NeverGrantsMoreThanTheGameHas) {
  Allowance allowance(1000, 100);
  std::int64_t granted = 0;
  for (int move = 0; move < 500; ++move) {
    counting::Budget& budget = allowance.next();
    EXPECT_LE(budget.left(), 100);
    granted += budget.left();
    budget.spend(budget.left() + 1);
  }
  EXPECT_LE(granted, 1000);
  EXPECT_GT(granted, 900);
}

}  // namespace
}  // namespace arena::strategy
