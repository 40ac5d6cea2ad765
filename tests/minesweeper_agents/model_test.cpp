#include <gtest/gtest.h>

#include <set>

#include "arena/core/keyed_stream.hpp"
#include "plugins/minesweeper/strategy/champion.hpp"
#include "plugins/minesweeper/strategy/safest.hpp"
#include "tests/minesweeper_agents/appraisal.hpp"

namespace arena::strategy {
namespace {

/// A position, counted as it stands.
struct Counted {
  explicit Counted(const Knowledge& knowledge) {
    counting::Budget budget;
    knowledge.describe(problem, knowledge.mines_left());
    EXPECT_EQ(counter.count(problem, budget), counting::Status::counted);
    frontier.assign(knowledge, problem, counter.groups(), {});
    outlook = Survey().take(knowledge, counter, frontier);
    prospects = Activity().prospects(trained_model(), outlook);
  }

  counting::Problem problem;
  counting::Counter counter;
  Frontier frontier;
  Outlook outlook;
  double prospects;
};

/// Calls `check(table, guess)` whenever a guess is due, in games on boards of several shapes.
template <class Check>
void for_guesses(Check check) {
  int guesses = 0;
  for (int game = 0; game < 120; ++game) {
    Table table(std::array<Table::Level, 4>{{{30, 16, 99}, {9, 9, 18}, {2, 20, 7}, {20, 1, 4}}}[game % 4],
                std::to_string(game));
    Safest safest;
    for (; table.play_until_stuck(safest); ++guesses) {
      const int guess = safest.guess(table.knowledge());
      check(table, guess);
      table.reveal(guess);
    }
  }
  EXPECT_GT(guesses, 200);
}

TEST(Outlook, OfANumberSupposedIsThatOfTheNumberSeen) {
  Appraiser appraiser(trained_model());
  for_guesses([&](Table table, int guess) {
    if (table.is_mine(guess) || table.knowledge().count_unknown_around(guess) == 0) return;
    const Counted before(table.knowledge());
    const double supposed = appraiser.appraise(table, before.problem, before.counter, guess).found;
    table.peek(guess);
    EXPECT_NEAR(supposed, Counted(table.knowledge()).prospects, 1e-4);
  });
}

TEST(Outlook, IsTheSameWhenTheBoardIsTurned) {
  for_guesses([](const Table& table, int /*guess*/) {
    const Knowledge& upright = table.knowledge();
    Knowledge turned(upright.height(), upright.width(), table.field().mines());
    for (int cell = 0; cell < upright.size(); ++cell) {
      const int image = turned.cell(upright.height() - 1 - upright.y(cell), upright.x(cell));
      if (upright.state(cell) == Knowledge::State::mine) turned.settle(image, true);
      if (upright.state(cell) == Knowledge::State::open) turned.learn_number(image, table.number(cell));
    }
    EXPECT_NEAR(Counted(turned).prospects, Counted(upright).prospects, 1e-4);
  });
}

TEST(LookAhead, WithNoReachValuesAGuessAsTheModelDoesEachNumber) {
  Appraiser appraiser(trained_model());
  for_guesses([&](Table table, int /*guess*/) {
    Champion champion(trained_model(), {.look_ahead = {.contenders = {1, 1}, .rare = 0}, .endgame_layouts = 1});
    champion.deduce(table.knowledge());
    const Odds& odds = champion.odds();
    for (const auto& [cell, value] : champion.decide(table.knowledge()).ranking) {
      const double relief = std::min(champion.flips().relief(cell), 1 / odds.safety(cell));
      EXPECT_NEAR(value, relief * appraiser.appraise(table, odds.problem(), odds.counter(), cell).expected, 1e-9);
    }
  });
}

TEST(FreeAreas, AreWhatAFloodFinds) {
  for_guesses([](const Table& table, int /*guess*/) {
    const Knowledge& knowledge = table.knowledge();
    const Counted counted(knowledge);
    FreeAreas areas;
    areas.assign(knowledge, counted.counter.groups());
    std::set<int> left;
    for (const int cell : knowledge.all_unknown()) {
      if (counted.counter.groups().is_free(cell)) left.insert(cell);
    }
    std::size_t floods = 0;
    for (; !left.empty(); ++floods) {
      std::vector flood{left.extract(left.begin()).value()};
      for (std::size_t next = 0; next < flood.size(); ++next) {
        EXPECT_EQ(areas.area_of(flood[next]), areas.area_of(flood.front()));
        for (const int cell : knowledge.unknown_around(flood[next])) {
          if (left.erase(cell) > 0) flood.push_back(cell);
        }
      }
      const auto is_on_edge = [&](int cell) {
        const int x = knowledge.x(cell);
        const int y = knowledge.y(cell);
        return x == 0 || y == 0 || x == knowledge.width() - 1 || y == knowledge.height() - 1;
      };
      const FreeAreas::Area& area = areas.all()[areas.area_of(flood.front())];
      EXPECT_EQ(area.cells, flood.size());
      EXPECT_EQ(area.edge_cells, std::ranges::count_if(flood, is_on_edge));
    }
    EXPECT_EQ(areas.all().size(), floods);
  });
}

TEST(Rows, AProductHasTheBitsOfPlainArithmetic) {
  KeyedStream stream(hash_of({"rows"}));
  const auto random_rows = [&](int count) {
    std::vector<Row> rows(count);
    for (Row& row : rows) std::ranges::generate(row, [&] { return stream.between(-999, 999) / 777.0F; });
    return rows;
  };
  const std::vector<Row> factors = random_rows(7);
  const std::vector<Row> weights = random_rows(Row::width);
  const std::vector<Row> before = random_rows(7);
  std::vector<Row> expected = before;
  for (std::size_t row = 0; row < expected.size(); ++row) {
    for (int unit = 0; unit < Row::width; ++unit) {
      for (int input = 0; input < Row::width; ++input)
        expected[row][unit] += factors[row][input] * weights[input][unit];
      expected[row][unit] = std::max(0.0F, expected[row][unit]);
    }
  }
  for (int lanes = 4; lanes <= most_lanes(); lanes *= 2) {
    std::vector<Row> sums = before;
    add_product(sums, Matrix::of(factors.data()), weights, Then::rectify, lanes);
    EXPECT_EQ(sums, expected) << lanes;
  }
}

}  // namespace
}  // namespace arena::strategy
