#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "arena/minesweeper/counting/counter.hpp"
#include "arena/minesweeper/counting/exact.hpp"

namespace arena::counting {
namespace {

struct BruteForce {
  long layouts = 0;
  std::vector<long> mined;

  explicit BruteForce(const Problem& problem) : mined(problem.cells()) {
    std::vector<unsigned> masks(problem.constraints());
    for (int constraint = 0; constraint < problem.constraints(); ++constraint) {
      for (const int cell : problem.cells_of(constraint)) masks[constraint] |= 1U << cell;
    }
    for (unsigned layout = 0; layout < 1U << problem.cells(); ++layout) {
      bool fits = !problem.mines() || std::popcount(layout) == *problem.mines();
      for (int constraint = 0; fits && constraint < problem.constraints(); ++constraint) {
        fits = std::popcount(layout & masks[constraint]) == problem.mines_of(constraint);
      }
      if (!fits) continue;
      ++layouts;
      for (int cell = 0; cell < problem.cells(); ++cell) mined[cell] += layout >> cell & 1;
    }
  }
};

std::vector<int> cells_from(int first, int count) {
  std::vector<int> cells(count);
  std::iota(cells.begin(), cells.end(), first);
  return cells;
}

/// Mostly true of one hidden layout, so that many are consistent and some are not.
Problem random_problem(std::mt19937& random) {
  const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
  const int cells = 1 + below(11);
  const unsigned layout = below(1 << cells);
  const auto slip = [&] { return below(12) == 0 ? below(3) - 1 : 0; };
  Problem problem(cells, below(3) == 0 ? std::nullopt : std::optional(std::popcount(layout) + slip()));
  for (int constraints = below(7); constraints > 0; --constraints) {
    std::vector<int> members;
    int mines = slip();
    for (int cell = 0; cell < cells; ++cell) {
      if (below(3) != 0) continue;
      members.push_back(cell);
      mines += static_cast<int>(layout >> cell & 1);
    }
    problem.require(members, mines);
  }
  return problem;
}

void expect_agreement(const Counter& counter, Status status, const BruteForce& truth) {
  ASSERT_EQ(status, truth.layouts > 0 ? Status::counted : Status::inconsistent);
  if (truth.layouts == 0) return;
  EXPECT_NEAR(counter.log_layouts(), std::log(truth.layouts), 1e-11);
  for (int cell = 0; cell < std::ssize(truth.mined); ++cell) {
    EXPECT_NEAR(counter.probability(cell), 1.0 * truth.mined[cell] / truth.layouts, 1e-12);
    EXPECT_EQ(counter.probability(cell) == 0, truth.mined[cell] == 0);
    EXPECT_EQ(counter.probability(cell) == 1, truth.mined[cell] == truth.layouts);
  }
}

/// Every row and column of a square holds `mines`. No order of its cells is narrow.
Problem rows_and_columns(int side, int mines) {
  Problem problem(side * side, std::nullopt);
  for (int line = 0; line < side; ++line) {
    std::vector<int> column(side);
    for (int row = 0; row < side; ++row) column[row] = row * side + line;
    problem.require(column, mines);
    problem.require(cells_from(line * side, side), mines);
  }
  return problem;
}

TEST(ExactCount, AgreesWithBruteForce) {
  std::mt19937 random(1);
  int consistent = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Problem problem = random_problem(random);
    const BruteForce truth(problem);
    const ExactCount count = count_exactly(problem);
    ASSERT_EQ(count.status, truth.layouts > 0 ? Status::counted : Status::inconsistent) << trial;
    ASSERT_EQ(count.layouts, truth.layouts) << trial;
    if (truth.layouts == 0) continue;
    ++consistent;
    for (int cell = 0; cell < problem.cells(); ++cell) ASSERT_EQ(count.mined(cell), truth.mined[cell]) << trial;
  }
  EXPECT_GT(consistent, 1000);
  EXPECT_LT(consistent, 1900);
}

TEST(Counter, AgreesWithBruteForceWhenReused) {
  std::mt19937 random(2);
  Counter counter;
  for (int trial = 0; trial < 2000 && !HasFailure(); ++trial) {
    const Problem problem = random_problem(random);
    Budget budget;
    expect_agreement(counter, counter.count(problem, budget), BruteForce(problem));
  }
}

TEST(Counter, AProbeCountsEveryNumberOfItsLastConstraint) {
  std::mt19937 random(3);
  Counter counter;
  for (int trial = 0; trial < 600 && !HasFailure(); ++trial) {
    Problem problem = random_problem(random);
    const int known = problem.constraints();
    const std::vector<int> probed = cells_from(0, 1 + static_cast<int>(random() % problem.cells()));
    problem.require(probed, 0);
    Budget budget;
    const Status prepared = counter.probe(problem, budget);
    for (int mines = -1; mines <= std::ssize(probed) + 1; ++mines) {
      problem.truncate(known);
      problem.require(probed, mines);
      const Status status = prepared == Status::counted ? counter.count_if(mines, budget) : prepared;
      expect_agreement(counter, status, BruteForce(problem));
    }
  }
}

TEST(ExactCount, AnUntouchedBoardHasABinomialOfLayouts) {
  mpz_class expected;
  mpz_bin_uiui(expected.get_mpz_t(), 480, 99);
  const ExactCount count = count_exactly(Problem(480, 99));
  EXPECT_EQ(count.layouts, expected);
  EXPECT_DOUBLE_EQ(count.probability(7), 99.0 / 480);
}

TEST(ExactCount, OneMineInEachRowAndColumnIsAPermutation) {
  const ExactCount count = count_exactly(rows_and_columns(12, 1));
  EXPECT_EQ(count.layouts, 479001600);
  EXPECT_EQ(count.mined(17), 479001600 / 12);
}

TEST(ExactCount, StatesMayBeWiderThanOneWord) {
  // One mine among 100 cells, and each cell tied to a twin: a walk that opens the ties first holds them all open.
  Problem problem(200, std::nullopt);
  for (int cell = 0; cell < 100; ++cell) problem.require(std::vector{cell, cell + 100}, 1);
  problem.require(cells_from(100, 100), 99);
  problem.require(cells_from(0, 100), 1);
  const ExactCount count = count_exactly(problem);
  EXPECT_EQ(count.layouts, 100);
  EXPECT_EQ(count.mined(3), 1);
  EXPECT_EQ(count.mined(103), 99);
}

TEST(Counter, CountsBeyondTheRangeOfADouble) {
  constexpr int pairs = 2000;
  Problem problem(2 * pairs + 10, pairs + 5);
  for (int pair = 0; pair < pairs; ++pair) problem.require(cells_from(2 * pair, 2), 1);
  Counter counter;
  Budget budget;
  ASSERT_EQ(counter.count(problem, budget), Status::counted);
  EXPECT_NEAR(counter.log_layouts(), pairs * std::numbers::ln2 + std::log(252), 1e-9);
  EXPECT_DOUBLE_EQ(counter.probability(0), 0.5);
  EXPECT_DOUBLE_EQ(counter.free_probability(), 0.5);
}

TEST(Counter, ANearCertaintyIsNotACertainty) {
  // Cell 0 is a mine, or else 30 others are, which leaves the million free cells 29 fewer.
  Problem problem(1'000'000, 40);
  for (int cell = 1; cell <= 30; ++cell) problem.require(std::vector{0, cell}, 1);
  Counter counter;
  Budget budget;
  ASSERT_EQ(counter.count(problem, budget), Status::counted);
  EXPECT_GT(counter.probability(0), 1 - 1e-12);
  EXPECT_LT(counter.probability(0), 1);
  EXPECT_GT(counter.probability(1), 0);
}

TEST(Budget, ATangledProblemIsCalledTooHard) {
  const Problem problem = rows_and_columns(30, 15);
  Budget budget(5'000'000);
  EXPECT_EQ(count_exactly(problem, budget).status, Status::too_hard);
  EXPECT_EQ(Counter().count(problem, budget), Status::too_hard);
}

TEST(Budget, NoBudgetGivesAWrongAnswer) {
  const Problem problem = rows_and_columns(4, 2);
  int counted = 0;
  for (int units = 0; units < 100'000; units += 250) {
    const ExactCount count = count_exactly(problem, Budget(units));
    if (count.status == Status::too_hard) continue;
    EXPECT_EQ(count.layouts, 90) << units;
    ++counted;
  }
  EXPECT_GT(counted, 0);
  EXPECT_LT(counted, 400);
}

TEST(Problem, CannotNameMoreCellsThanItHas) {
  Problem problem(2, 1);
  problem.require(cells_from(0, 3), 1);
  EXPECT_THROW(count_exactly(problem), std::invalid_argument);
}

}  // namespace
}  // namespace arena::counting
