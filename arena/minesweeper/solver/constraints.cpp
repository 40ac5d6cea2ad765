#include "arena/minesweeper/solver/constraints.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/errors.hpp"
#include "arena/minesweeper/sat/formula.hpp"

namespace arena::games::minesweeper {
namespace {

constexpr std::size_t most_dimacs_clauses = 20'000'000;

/// The hidden cells around a clue, and the mines that they hold.
struct Need {
  std::vector<int> cells;
  int mines = 0;
};

Need need_of(const Position& position, int clue) {
  Need need{position.neighbours(clue), position.cells[clue]};
  for (const int cell : need.cells) need.mines -= position.cells[cell] == Position::flagged ? 1 : 0;
  std::erase_if(need.cells, [&](int cell) { return position.cells[cell] != Position::hidden; });
  return need;
}

sat::Formula formula_of(const Position& position) {
  sat::Formula formula(position.size());
  const auto require = [&](std::vector<int> cells, int mines) {
    for (int& cell : cells) ++cell;
    formula.require_exactly(cells, mines);
    if (formula.clauses() > most_dimacs_clauses) {
      throw InputError(fmt::format("the formula is beyond the limit of {} clauses", most_dimacs_clauses));
    }
  };
  std::vector<int> hidden;
  for (int cell = 0; cell < position.size(); ++cell) {
    if (position.cells[cell] == Position::hidden) {
      hidden.push_back(cell);
    } else {
      require({cell}, position.is_clue(cell) ? 0 : 1);
    }
  }
  for (const int clue : telling_clues(position)) {
    const Need need = need_of(position, clue);
    require(need.cells, need.mines);
  }
  if (const auto mines = problem_of(position, {}, true).mines()) require(hidden, *mines);
  return formula;
}

}  // namespace

std::vector<int> telling_clues(const Position& position) {
  std::vector<int> clues;
  for (int cell = 0; cell < position.size(); ++cell) {
    if (!position.is_clue(cell)) continue;
    const Need need = need_of(position, cell);
    if (!need.cells.empty() || need.mines != 0) clues.push_back(cell);
  }
  return clues;
}

counting::Problem problem_of(const Position& position, std::span<const int> clues, bool with_count) {
  const auto count = [&](int kind) { return static_cast<int>(std::ranges::count(position.cells, kind)); };
  std::optional<int> mines;
  if (with_count && position.mines) mines = *position.mines - count(Position::flagged);
  counting::Problem problem(count(Position::hidden), mines);
  for (const int clue : clues) {
    const Need need = need_of(position, clue);
    problem.require(need.cells, need.mines);
  }
  return problem;
}

counting::Problem problem_of(const Position& position) { return problem_of(position, telling_clues(position), true); }

std::string dimacs_of(const Position& position) {
  const sat::Formula formula = formula_of(position);
  std::string text = fmt::format(
      "c A {} minesweeper position. Each model is one layout.\n"
      "c Variable i + 1, up to {}, says that cell i is a mine; cells count from the top left, row by row.\n"
      "p cnf {} {}\n",
      position.size_text(), position.size(), formula.variables(), formula.clauses());
  for (const sat::Literal literal : formula.literals()) text += std::to_string(literal) + (literal == 0 ? '\n' : ' ');
  return text;
}

}  // namespace arena::games::minesweeper
