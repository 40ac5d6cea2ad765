#include "arena/minesweeper/tools/tools.hpp"

#include <fmt/core.h>

#include "arena/core/errors.hpp"
#include "arena/core/suggest.hpp"
#include "arena/core/text.hpp"
#include "arena/minesweeper/formats/board_files.hpp"
#include "arena/minesweeper/formats/file_kind.hpp"
#include "arena/minesweeper/formats/position_files.hpp"
#include "arena/minesweeper/solver/constraints.hpp"
#include "arena/minesweeper/solver/logic.hpp"
#include "arena/minesweeper/tools/answers.hpp"
#include "arena/minesweeper/tools/console.hpp"
#include "arena/minesweeper/tools/replay.hpp"

namespace arena::games::minesweeper {
namespace {

constexpr std::int64_t units_a_budget_step = 1'000'000;

Minefield opened_board(const Board& board, const ToolRequest& request) {
  return {board, first_click_of(request.settings)};
}

Position position_in(const SourceFile& file, const ToolRequest& request) {
  if (kind_of(file) == FileKind::position) return read_position(file);
  return position_of(opened_board(read_board(file), request));
}

std::string_view difficulty_of(Minefield field) {
  play_without_guessing(field, Logic::single_point);
  if (field.won()) return "single-point logic finishes it";
  if (field.grid().cells() > most_cells_for_exact_logic) return "single-point logic does not finish it";
  play_without_guessing(field, Logic::exact);
  return field.won() ? "exact logic finishes it, and single-point logic does not" : "logic alone does not finish it";
}

Picture board_picture(const Board& board, const ToolRequest& request) {
  const Minefield field = opened_board(board, request);
  Panel panel = uncovered_panel(board);
  panel.tiles[*field.start()].mark = Mark::start;
  return {{panel},
          {fmt::format("{}x{} with {}", board.grid.width, board.grid.height, counted(board.mines.size(), "mine")),
           fmt::format("from the start at {}{}, {}", board.grid.name_of(*field.start()),
                       board.start ? "" : ", which the referee picks", difficulty_of(field))}};
}

std::optional<std::int64_t> number_option(const ToolRequest& request, std::string_view name, std::int64_t most) {
  const auto option = request.options.find(name);
  if (option == request.options.end()) return std::nullopt;
  const auto number = parse_integer(option->second);
  if (!number || *number < 1 || *number > most) {
    throw InputError(fmt::format("--{} takes a number from 1 to {}, not '{}'", name, most, excerpt(option->second)));
  }
  return number;
}

SolveOptions options_for(const Position& position, const ToolRequest& request) {
  constexpr std::int64_t largest_budget = 16'000;
  constexpr std::int64_t most_conflicts = 1'000'000'000;
  SolveOptions options;
  if (const auto steps = number_option(request, "budget", largest_budget)) {
    options.counting_units = *steps * units_a_budget_step;
  }
  if (const auto conflicts = number_option(request, "conflicts", most_conflicts)) options.sat_budget = {*conflicts};
  const auto method = request.options.find("method");
  if (method == request.options.end()) return options;
  const auto* name = std::ranges::find(method_names, method->second);
  if (name == method_names.end()) {
    throw InputError(not_found("method", method->second, {method_names.begin(), method_names.end()}));
  }
  options.method = static_cast<Method>(name - method_names.begin());
  if (options.method == Method::automaton && !position.is_line()) {
    throw InputError(fmt::format("the automaton takes a position of one dimension, not {}", position.size_text()));
  }
  return options;
}

/// Which budgets ran out; empty if everything that was asked has an answer.
std::string shortfall(const Solution& solution, const SolveOptions& options) {
  std::vector<std::string> notes;
  if (!solution.layouts && options.method != Method::sat) {
    notes.push_back(fmt::format("too hard to count within the budget of {} million units of work (--budget)",
                                options.counting_units / units_a_budget_step));
  }
  if (!solution.decided() && solution.method == Method::sat) {
    notes.push_back(fmt::format("too hard for the SAT solver to finish within {} (--conflicts)",
                                counted(options.sat_budget.conflicts, "conflict")));
  }
  return join(notes, "; ");
}

}  // namespace

std::vector<ToolOption> MinesweeperTools::show_options() const {
  return {{"as", "FORMAT", "write the position, or a board's opening, as position or mine."}};
}

ToolResult MinesweeperTools::show(const SourceFile& file, const SourceFile* answer, const ToolRequest& request) const {
  if (answer != nullptr) answer->fail(0, "minesweeper has no answer files; give one board or one position");
  if (const auto format = request.options.find("as"); format != request.options.end()) {
    return {write_position(position_in(file, request), format->second)};
  }
  if (kind_of(file) != FileKind::position) return {draw(board_picture(read_board(file), request), request)};
  const Position position = read_position(file);
  if (position.size() > most_board_cells) {
    file.fail(0, fmt::format("a drawing holds up to {} cells; 'arena solve' takes this position", most_board_cells));
  }
  const Solution solution = solve_position(position);
  return {draw(solution_picture(position, solution), request), shortfall(solution, {})};
}

std::vector<ToolOption> MinesweeperTools::solve_options() const {
  const SolveOptions defaults;
  return {{"method", "NAME", "use only this one: counting, sat or automaton."},
          {"budget", "MILLIONS",
           fmt::format("units of work for counting, in millions (default {}).",
                       defaults.counting_units / units_a_budget_step)},
          {"conflicts", "N", fmt::format("conflicts for the SAT solver (default {}).", defaults.sat_budget.conflicts)},
          {"dimacs", "", "write the position as a DIMACS formula."}};
}

ToolResult MinesweeperTools::solve(const SourceFile& file, const ToolRequest& request) const {
  constexpr int most_cells_drawn = 2'500;
  const Position position = position_in(file, request);
  if (request.options.contains("dimacs")) return {dimacs_of(position)};
  const SolveOptions options = options_for(position, request);
  const Solution solution = solve_position(position, options);
  ToolResult result{.note = shortfall(solution, options)};
  result.failed = !result.note.empty();
  if (request.format == "json") {
    result.output = solution_json(position, solution);
  } else if (position.size() <= most_cells_drawn) {
    result.output = draw_text(solution_picture(position, solution), request.colour);
  } else {
    result.output = join(solution_lines(position, solution), "\n") + '\n';
  }
  return result;
}

std::string MinesweeperTools::draw_replay(const Playthrough& playthrough, const ToolRequest& request) const {
  return draw(replay_picture(review_episode(playthrough)), request);
}

std::unique_ptr<Console> MinesweeperTools::console(std::string_view briefing) const { return make_console(briefing); }

}  // namespace arena::games::minesweeper
