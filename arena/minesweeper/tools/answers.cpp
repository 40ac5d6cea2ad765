#include "arena/minesweeper/tools/answers.hpp"

#include <fmt/core.h>

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"

namespace arena::games::minesweeper {
namespace {

std::vector<int> hidden_cells_that_are(Certainty certainty, const Position& position, const Solution& solution) {
  std::vector<int> cells;
  for (int cell = 0; cell < std::ssize(solution.certainties); ++cell) {
    if (position.cells[cell] == Position::hidden && solution.certainties[cell] == certainty) cells.push_back(cell);
  }
  return cells;
}

std::string json_of(std::optional<bool> answer) { return answer ? fmt::format("{}", *answer) : "null"; }

std::string json_of_cells(const Position& position, const std::vector<int>& cells) {
  const auto place = [&](int cell) { return fmt::format("[{}]", trim(position.name_of(cell), "()")); };
  return "[" + join(mapped(cells, place), ", ") + "]";
}

/// Appends the block of `axes` dimensions that begins at `cell`, and moves `cell` past it.
void append_probabilities(const Position& position, const Solution& solution, std::size_t axes, int& cell,
                          std::string& json) {
  if (axes == 0) {
    const double chance = solution.probabilities[cell];
    const bool whole = chance == 0 || chance == 1;
    json += position.is_clue(cell++) ? "null" : fmt::format("{}{}", chance, whole ? ".0" : "");
    return;
  }
  json += '[';
  for (int i = 0; i < position.sizes[axes - 1]; ++i) {
    if (i > 0) json += ", ";
    append_probabilities(position, solution, axes - 1, cell, json);
  }
  json += ']';
}

std::string json_of_probabilities(const Position& position, const Solution& solution) {
  if (solution.probabilities.empty()) return "null";
  std::string json;
  int cell = 0;
  append_probabilities(position, solution, position.sizes.size(), cell, json);
  return json;
}

std::string json_of_conflict(const Position& position, const std::optional<Conflict>& conflict) {
  if (!conflict) return "null";
  return fmt::format(R"({{"clues": {}, "mine_count": {}, "minimal": {}}})", json_of_cells(position, conflict->clues),
                     conflict->with_count, conflict->minimal);
}

std::string_view in_words(std::optional<bool> answer) {
  if (!answer) return "unknown";
  return *answer ? "yes" : "no";
}

template <class Describe>
std::string list_of(const std::vector<int>& cells, Describe describe) {
  constexpr std::size_t most_listed = 60;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(cells.size(), most_listed); ++i) names.push_back(describe(cells[i]));
  if (cells.size() > most_listed) names.push_back(fmt::format("and {} more", cells.size() - most_listed));
  return cells.empty() ? "none" : join(names, " ");
}

std::string describe_conflict(const Position& position, const Conflict& conflict) {
  const std::string count = conflict.with_count ? "a total of " + counted(*position.mines, "mine") : "";
  if (conflict.clues.empty()) {
    const auto flags = std::ranges::count(position.cells, Position::flagged);
    return fmt::format("{}, with {} and {}", count, counted(flags, "flag"),
                       counted(std::ranges::count(position.cells, Position::hidden), "hidden cell"));
  }
  const std::string clues = list_of(conflict.clues, [&](int clue) {
    const std::string_view comma = clue == conflict.clues.back() ? "" : ",";
    return fmt::format("the {} at {}{}", position.cells[clue], position.name_of(clue), comma);
  });
  return clues + (conflict.with_count ? ", with " + count : "") + (conflict.minimal ? "" : " (fewer may be enough)");
}

std::optional<int> safest_guess(const Position& position, const Solution& solution) {
  const std::vector<int> uncertain = hidden_cells_that_are(Certainty::either, position, solution);
  if (uncertain.empty() || solution.probabilities.empty()) return std::nullopt;
  return std::ranges::min(uncertain, {}, [&](int cell) { return solution.probabilities[cell]; });
}

}  // namespace

std::string solution_json(const Position& position, const Solution& solution) {
  const auto cells = [&](Certainty certainty) {
    return solution.consistent == true ? json_of_cells(position, hidden_cells_that_are(certainty, position, solution))
                                       : "null";
  };
  return fmt::format(R"({{"consistent": {}, "solutions": {}, "unique": {}, "safe": {}, "mines": {}, "undecided": {}, )"
                     R"("probabilities": {}, "conflict": {}, "method": "{}"}})"
                     "\n",
                     json_of(solution.consistent), solution.layouts ? '"' + *solution.layouts + '"' : "null",
                     json_of(solution.unique()), cells(Certainty::safe), cells(Certainty::mine),
                     cells(Certainty::undecided), json_of_probabilities(position, solution),
                     json_of_conflict(position, solution.conflict), method_names[static_cast<int>(solution.method)]);
}

std::vector<std::string> solution_lines(const Position& position, const Solution& solution) {
  std::vector<std::string> lines{fmt::format("consistent: {}", in_words(solution.consistent)),
                                 "layouts: " + solution.layouts.value_or("not counted")};
  if (solution.conflict) lines.push_back("no layout fits " + describe_conflict(position, *solution.conflict));
  if (solution.consistent != true) return lines;

  const auto cells = [&](Certainty certainty) {
    return list_of(hidden_cells_that_are(certainty, position, solution),
                   [&](int cell) { return position.name_of(cell); });
  };
  lines.push_back(fmt::format("unique: {}", in_words(solution.unique())));
  lines.push_back("certainly safe: " + cells(Certainty::safe));
  lines.push_back("certainly mines: " + cells(Certainty::mine));
  if (!solution.decided()) lines.push_back("undecided: " + cells(Certainty::undecided));
  if (const std::optional<int> cell = safest_guess(position, solution)) {
    lines.push_back(fmt::format("safest guess: {}, with a {} risk", position.name_of(*cell),
                                percent_text(solution.probabilities[*cell])));
  }
  return lines;
}

Picture solution_picture(const Position& position, const Solution& solution) {
  Picture picture{panels_of(position, solution.certainties, solution.probabilities),
                  solution_lines(position, solution)};
  if (solution.conflict) {
    for (const int clue : solution.conflict->clues) tile_of(picture.panels, clue).mark = Mark::conflict;
  }
  return picture;
}

}  // namespace arena::games::minesweeper
