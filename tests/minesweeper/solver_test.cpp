#include <gmock/gmock.h>

#include <bit>
#include <numeric>

#include "arena/core/text.hpp"
#include "arena/minesweeper/sat/formula.hpp"
#include "arena/minesweeper/solver/constraints.hpp"
#include "arena/minesweeper/solver/line.hpp"
#include "tests/minesweeper/fixtures.hpp"

namespace arena::games::minesweeper {
namespace {

using testing::ElementsAre;

/// A set of cells, as bits.
using Cells = std::uint32_t;

/// From coordinates, not from the code under test.
Cells around(const Position& position, int cell) {
  Cells cells = 0;
  for (int other = 0; other < position.size(); ++other) {
    bool near = other != cell;
    int stride = 1;
    for (const int size : position.sizes) {
      near = near && std::abs(cell / stride % size - other / stride % size) <= 1;
      stride *= size;
    }
    cells |= Cells{near} << other;
  }
  return cells;
}

std::vector<int> all_clues(const Position& position) {
  std::vector<int> clues(position.size());
  std::iota(clues.begin(), clues.end(), 0);
  std::erase_if(clues, [&](int cell) { return !position.is_clue(cell); });
  return clues;
}

std::vector<Cells> brute_force(const Position& position, const std::vector<int>& clues, bool with_count) {
  Cells hidden = 0;
  Cells flags = 0;
  for (int cell = 0; cell < position.size(); ++cell) {
    hidden |= Cells{position.cells[cell] == Position::hidden} << cell;
    flags |= Cells{position.cells[cell] == Position::flagged} << cell;
  }
  std::vector<Cells> layouts{flags};
  for (Cells some = hidden; some != 0; some = (some - 1) & hidden) layouts.push_back(some | flags);
  if (with_count && position.mines)
    std::erase_if(layouts, [&](Cells all) { return std::popcount(all) != position.mines; });
  for (const int clue : clues) {
    const Cells near = around(position, clue);
    std::erase_if(layouts, [&](Cells all) { return std::popcount(all & near) != position.cells[clue]; });
  }
  return layouts;
}

/// A view of a real layout, in which a clue or the mine count is sometimes wrong.
Position random_position(const std::vector<int>& sizes, KeyedStream& random) {
  Position position{sizes};
  position.cells.resize(std::reduce(sizes.begin(), sizes.end(), 1, std::multiplies()));
  const Cells mines = (random.next() & (random.one_in(2) ? random.next() : ~0U)) >> (32 - position.size());
  int hidden = 0;
  for (int cell = 0; cell < position.size(); ++cell) {
    position.cells[cell] = (mines >> cell & 1) != 0 ? Position::flagged : std::popcount(mines & around(position, cell));
    if (hidden < 12 && !random.one_in(position.is_clue(cell) ? 2 : 6)) {
      position.cells[cell] = Position::hidden;
      ++hidden;
    }
    if (position.is_clue(cell) && random.one_in(20)) position.cells[cell] ^= 1;
  }
  if (!random.one_in(3)) position.mines = std::popcount(mines) + (random.one_in(4) ? random.between(0, 3) : 0);
  return position;
}

void expect_minimal_conflict(const Position& position, const Conflict& conflict) {
  EXPECT_TRUE(conflict.minimal);
  EXPECT_TRUE(brute_force(position, conflict.clues, conflict.with_count).empty());
  EXPECT_EQ(brute_force(position, conflict.clues, false).empty(), !conflict.with_count);
  for (const int clue : conflict.clues) {
    std::vector<int> others = conflict.clues;
    std::erase(others, clue);
    EXPECT_FALSE(brute_force(position, others, conflict.with_count).empty());
  }
}

/// Returns whether the position is consistent.
bool expect_brute_force_answers(const Position& position, Method method) {
  SCOPED_TRACE(write_position(position, "position"));
  const std::vector<Cells> layouts = brute_force(position, all_clues(position), true);
  const Solution solution = solve_position(position, {.method = method});
  const bool counted = method != Method::sat || layouts.size() <= 1;
  EXPECT_EQ(solution.consistent, !layouts.empty());
  EXPECT_EQ(solution.unique(), layouts.size() == 1);
  EXPECT_EQ(solution.layouts, counted ? std::optional(std::to_string(layouts.size())) : std::nullopt);
  if (layouts.empty()) expect_minimal_conflict(position, solution.conflict.value());
  for (int cell = 0; cell < position.size() && !layouts.empty(); ++cell) {
    const double mined = std::ranges::count_if(layouts, [&](Cells all) { return (all >> cell & 1) != 0; });
    const double chance = mined / layouts.size();
    EXPECT_EQ(solution.certainties.at(cell), chance == 0   ? Certainty::safe
                                             : chance == 1 ? Certainty::mine
                                                           : Certainty::either);
    EXPECT_NEAR(counted ? solution.probabilities.at(cell) : chance, chance, 1e-12);
  }
  return !layouts.empty();
}

void hold_against_brute_force(Method method, const std::vector<std::vector<int>>& shapes) {
  constexpr int positions = 600;
  KeyedStream random = seeded("brute force");
  int consistent = 0;
  for (int i = 0; i < positions && !testing::Test::HasFailure(); ++i) {
    consistent += expect_brute_force_answers(random_position(shapes[i % shapes.size()], random), method) ? 1 : 0;
  }
  EXPECT_GT(consistent, positions / 4);
  EXPECT_LT(consistent, positions * 9 / 10);
}

std::vector<std::vector<int>> any_shapes() { return {{4, 4}, {6, 3}, {2, 2}, {14, 1}, {3, 3, 2}, {2, 2, 2, 3}}; }

TEST(MinesweeperSolver, CountingAgreesWithBruteForce) { hold_against_brute_force(Method::counting, any_shapes()); }

TEST(MinesweeperSolver, SatAgreesWithBruteForce) { hold_against_brute_force(Method::sat, any_shapes()); }

TEST(MinesweeperSolver, TheLineSolverAgreesWithBruteForce) {
  hold_against_brute_force(Method::automaton, {{16, 1}, {1, 9}, {1, 1, 13}, {1, 1}, {2, 1}, {5, 1}});
}

TEST(MinesweeperSolver, TheAutomatonAcceptsExactlyTheConsistentLines) {
  for (int length = 1, lines = 6; length <= 6; ++length, lines *= 6) {
    for (int digits = 0; digits < lines; ++digits) {
      Position line{{length, 1}};
      for (int rest = digits; line.size() < length; rest /= 6) line.cells.push_back(Position::flagged + rest % 6);
      const LineState end = std::accumulate(line.cells.begin(), line.cells.end(), LineState::after_safe, next_state);
      ASSERT_EQ(accepts(end), !brute_force(line, all_clues(line), false).empty()) << write_position(line, "position");
    }
  }
}

TEST(MinesweeperSolver, AConflictInALineMayBeLongerThanThreeCells) {
  EXPECT_THAT(solve_position(position_from("5/?\n0.1.0")).conflict->clues, ElementsAre(0, 2, 4));
  EXPECT_THAT(solve_position(position_from("9/?\n..2.1.2..")).conflict->clues, ElementsAre(2, 4, 6));
}

TEST(MinesweeperSolver, ALongLineIsCountedExactly) {
  std::string cells;
  for (int link = 0; link < 100'000; ++link) cells += ".1";
  // The chain holds 50,000 mines or one more, and the four cells after it hold the other 3 or 2.
  const Solution solution = solve_position(position_from("200005/50003\n" + cells + "....."));
  EXPECT_EQ(solution.layouts, std::to_string(4 + 6));
  EXPECT_DOUBLE_EQ(solution.probabilities[0], 0.6);
}

TEST(MinesweeperSolver, CountsPassAHundredDigits) {
  // 2 to the 400th.
  const std::string layouts = solve_position({{20, 20}, {}, std::vector(400, Position::hidden)}).layouts.value();
  EXPECT_EQ(layouts.size(), 121);
  EXPECT_TRUE(layouts.starts_with("25822498780869085896"));
}

TEST(MinesweeperSolver, WhatIsTooHardToCountGoesToSatAndIsNotEstimated) {
  const Solution solution = solve_position(position_from("4x3/?\n....\n12..\n0..."), {.counting_units = 1});
  EXPECT_EQ(solution.method, Method::sat);
  EXPECT_TRUE(solution.decided());
  EXPECT_FALSE(solution.layouts);
  EXPECT_TRUE(solution.probabilities.empty());
}

TEST(MinesweeperSolver, ASpentSatBudgetLeavesAnswersOpenButNeverWrong) {
  // Some cells are certain and some are not, which no solver can show with one layout.
  const Position position = position_from("5x7/6\n00000\n11111\n..1..\n1234.\n01...\n.....\n..1..");
  const Solution exact = solve_position(position);
  int partial = 0;
  for (int conflicts = 0; conflicts < 60; ++conflicts) {
    const Solution some = solve_position(position, {.method = Method::sat, .sat_budget = {conflicts}});
    EXPECT_NE(some.consistent, false);
    partial += some.consistent && !some.decided() ? 1 : 0;
    for (std::size_t cell = 0; cell < some.certainties.size(); ++cell) {
      EXPECT_THAT(some.certainties[cell], testing::AnyOf(Certainty::undecided, exact.certainties[cell]));
    }
  }
  EXPECT_GT(partial, 0);
}

/// Whether the clauses hold once the first variables are the bits of `inputs` and unit propagation has set the rest.
/// Every variable must end up with a value, or the formula would have more models than layouts.
bool holds(const std::vector<int>& literals, int variables, const std::vector<bool>& inputs) {
  std::vector<int> value(variables + 1);
  for (std::size_t i = 0; i < inputs.size(); ++i) value[i + 1] = inputs[i] ? 1 : -1;
  const auto truth = [&](int literal) { return literal > 0 ? value[literal] : -value[-literal]; };
  for (bool changed = true; std::exchange(changed, false);) {
    for (auto first = literals.begin(); first != literals.end(); first = std::find(first, literals.end(), 0) + 1) {
      std::vector<int> open(first, std::find(first, literals.end(), 0));
      std::erase_if(open, [&](int literal) { return truth(literal) < 0; });
      if (open.empty()) return false;
      if (open.size() > 1 || truth(open[0]) > 0) continue;
      value[std::abs(open[0])] = open[0] > 0 ? 1 : -1;
      changed = true;
    }
  }
  EXPECT_EQ(std::count(value.begin() + 1, value.end(), 0), 0);
  return true;
}

TEST(MinesweeperSolver, TheDimacsFormulaHasOneModelForEachLayout) {
  const Position position = position_from("4x3/4\n....\n.2..\n..F.");
  const std::string dimacs = dimacs_of(position);
  std::vector<int> numbers;
  for (const std::string_view word : split(std::string_view(dimacs).substr(dimacs.find("p cnf") + 5))) {
    numbers.push_back(parse_integer(word).value());
  }
  const std::vector<int> literals(numbers.begin() + 2, numbers.end());
  EXPECT_EQ(std::ranges::count(literals, 0), numbers[1]);
  std::vector<Cells> models;
  for (Cells mines = 0; mines < 1 << 12; ++mines) {
    std::vector<bool> inputs(12);
    for (int cell = 0; cell < 12; ++cell) inputs[cell] = (mines >> cell & 1) != 0;
    if (holds(literals, numbers[0], inputs)) models.push_back(mines);
  }
  EXPECT_EQ(models.size(), 7 * 3);
  EXPECT_THAT(models, testing::UnorderedElementsAreArray(brute_force(position, all_clues(position), true)));
}

TEST(MinesweeperSolver, ALargeSumHoldsForItsCountAlone) {
  constexpr int cells = 700;
  constexpr int wanted = 341;
  std::vector<int> variables(cells);
  std::iota(variables.begin(), variables.end(), 1);
  sat::Formula formula(cells);
  ASSERT_FALSE(sat::Formula(cells).sum_of(variables, wanted + 1).unary);
  formula.require_exactly(variables, wanted);
  KeyedStream random = seeded("sum");
  for (const int mines : {0, wanted - 256, wanted - 1, wanted, wanted + 1, wanted + 256, cells}) {
    random.shuffle(variables);
    std::vector<bool> inputs(cells);
    for (int i = 0; i < mines; ++i) inputs[variables[i] - 1] = true;
    EXPECT_EQ(holds(formula.literals(), formula.variables(), inputs), mines == wanted) << mines;
  }
}

}  // namespace
}  // namespace arena::games::minesweeper
