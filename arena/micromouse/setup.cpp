#include "arena/micromouse/setup.hpp"

#include <fmt/core.h>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"

namespace arena::games::micromouse {
namespace {

std::string_view value_of(const Settings& settings, std::string_view key) {
  const auto found = settings.find(key);
  return found == settings.end() ? std::string_view() : trim(found->second);
}

/// Pairs of coordinates, however they are bracketed. Empty if `text` is anything else.
std::vector<Cell> parse_cells(std::string_view text) {
  std::vector<int> numbers;
  for (const std::string_view piece : split(text, " ,;()[]")) {
    const std::optional<std::int64_t> number = parse_integer(piece);
    if (!number || *number < 0 || *number >= longest_side) return {};
    numbers.push_back(static_cast<int>(*number));
  }
  if (numbers.size() % 2 != 0) return {};
  std::vector<Cell> cells;
  for (std::size_t i = 0; i < numbers.size(); i += 2) cells.push_back({numbers[i], numbers[i + 1]});
  return cells;
}

}  // namespace

std::vector<SettingSpec> Setup::specs() {
  return {
      {"goal", "known", {"known", "hidden"}, "whether the mouse is told the goal cells"},
      {"start", "", {}, "the start cell as X,Y, in place of the maze's own"},
      {"goal_cells", "", {}, "the goal cells as X,Y;X,Y;... or 'centre', in place of the maze's own"},
  };
}

Setup::Setup(const Settings& settings) : goal_hidden_(value_of(settings, "goal") == "hidden") {
  if (const std::string_view start = value_of(settings, "start"); !start.empty()) {
    const std::vector<Cell> cells = parse_cells(start);
    if (cells.size() != 1) {
      throw InputError(fmt::format("start={} is not a cell; write X,Y, each from 0 to {}, as in start=0,15",
                                   excerpt(start), longest_side - 1));
    }
    start_ = cells.front();
  }

  const std::string_view goals = value_of(settings, "goal_cells");
  central_goal_ = goals == "centre" || goals == "center";
  goals_ = parse_cells(goals);
  if (!goals.empty() && !central_goal_ && goals_.empty()) {
    throw InputError(fmt::format(
        "goal_cells={} is not a list of cells; write pairs X,Y, each from 0 to {}, as in 'goal_cells=7,7;7,8'",
        excerpt(goals), longest_side - 1));
  }
}

std::optional<std::string> Setup::misfit(const Maze& maze) const {
  const auto outside = [&](std::string_view what, Cell cell) {
    return fmt::format("the {} {} is outside this {}x{} maze", what, to_text(cell), maze.width(), maze.height());
  };
  if (start_ && !maze.contains(*start_)) return outside("start", *start_);
  for (const Cell goal : goals_) {
    if (!maze.contains(goal)) return outside("goal cell", goal);
  }
  return std::nullopt;
}

Maze Setup::applied_to(Maze maze) const {
  if (const std::optional<std::string> reason = misfit(maze)) throw InputError(*reason);
  if (start_) maze.set_start(*start_);
  if (central_goal_) maze.set_goals(maze.centre());
  if (!goals_.empty()) maze.set_goals(goals_);
  return maze;
}

}  // namespace arena::games::micromouse
