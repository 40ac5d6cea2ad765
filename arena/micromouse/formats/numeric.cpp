// A size, the goals' xs and ys, then one line for each column, bottom first; a set bit is an open side.
// The square form has one number for its size, and no goals.
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "arena/core/text.hpp"
#include "arena/micromouse/formats/cell_sides.hpp"
#include "arena/micromouse/formats/formats.hpp"

namespace arena::games::micromouse {
namespace {

bool is_sides(std::int64_t number) { return number >= 0 && number <= all_sides; }

bool is_column(const NumberRow& row, std::int64_t height) {
  return row.stray.empty() && std::ssize(row.numbers) == height && std::ranges::all_of(row.numbers, is_sides);
}

std::vector<Cell> read_goals(const SourceFile& file, const NumberRow& xs, const NumberRow& ys, const Maze& maze) {
  if (xs.numbers.size() != ys.numbers.size()) {
    file.fail(ys.line,
              fmt::format("the goals have {} on line {}, but {} here", counted(xs.numbers.size(), "x coordinate"),
                          xs.line, counted(ys.numbers.size(), "y coordinate")));
  }
  std::vector<Cell> goals;
  for (std::size_t i = 0; i < xs.numbers.size(); ++i) {
    const std::int64_t x = xs.numbers[i];
    const std::int64_t y = ys.numbers[i];
    const bool x_fits = x >= 0 && x < maze.width();
    if (!x_fits || y < 0 || y >= maze.height()) {
      file.fail(x_fits ? ys.line : xs.line,
                fmt::format("goal ({},{}) is outside the {}x{} maze", x, y, maze.width(), maze.height()));
    }
    goals.push_back({static_cast<int>(x), static_cast<int>(y)});
  }
  return goals;
}

std::vector<CellSides> read_columns(const SourceFile& file, std::span<const NumberRow> columns, const Maze& maze) {
  std::vector<CellSides> sides;
  for (int x = 0; x < std::ssize(columns); ++x) {
    const NumberRow& column = columns[x];
    if (x == maze.width()) {
      file.fail(column.line, fmt::format("the maze is {} wide, but here is one more line of walls", maze.width()));
    }
    if (std::ssize(column.numbers) != maze.height()) {
      file.fail(column.line, fmt::format("column {} has {}, but the maze is {} high", x,
                                         counted(column.numbers.size(), "number"), maze.height()));
    }
    for (int y = 0; y < maze.height(); ++y) {
      if (!is_sides(column.numbers[y])) {
        file.fail(column.line, fmt::format("cell {} is {}, but a cell's open sides are a number from 0 to 15",
                                           to_text({x, y}), column.numbers[y]));
      }
      sides.push_back({static_cast<unsigned>(column.numbers[y]), column.line});
    }
  }
  return sides;
}

std::string write_columns(const Maze& maze) {
  std::string text;
  for (const Cell cell : maze.cells()) {
    text += std::to_string(maze.open_sides(cell)) + (cell.y + 1 == maze.height() ? '\n' : ',');
  }
  return text;
}

}  // namespace

bool looks_like_numeric(const std::vector<NumberRow>& rows) {
  const std::vector<std::int64_t>& size = rows.front().numbers;
  if (size.empty() || size.size() > 2) return false;
  const std::size_t first_column = size.size() == 1 ? 1 : 3;
  if (rows.size() <= first_column) return false;

  const std::span columns = std::span(rows).subspan(first_column);
  const auto fitting = [&](std::int64_t height) {
    return std::ranges::count_if(columns, [&](const NumberRow& row) { return is_column(row, height); });
  };
  if (size.front() == 1) return columns.size() == 1 && fitting(size.back()) == 1;
  // A table of only zeros and ones under two numbers is some other game's board.
  const bool varied = std::ranges::any_of(
      columns, [](const NumberRow& row) { return std::ranges::any_of(row.numbers, [](auto n) { return n > 1; }); });
  // The size may be the very mistake, so columns that agree with each other will do.
  const std::int64_t usual_height = std::ssize(columns[columns.size() / 2].numbers);
  const auto most = std::max(fitting(size.back()), usual_height > 1 ? fitting(usual_height) : 0);
  return varied && 2 * most >= std::ssize(columns);
}

Maze read_numeric(const SourceFile& file, const std::vector<NumberRow>& rows) {
  const NumberRow& size = rows.front();
  if (size.numbers.size() > 2) {
    file.fail(size.line, fmt::format("expected the maze's size, such as 16,16, or a cell's X Y N E S W with 1 for a "
                                     "wall, but found {} other numbers",
                                     size.numbers.size()));
  }
  Maze maze = walled_maze(file, size.line, size.numbers.front(), size.numbers.back());

  std::span<const NumberRow> columns = std::span(rows).subspan(1);
  const bool only_columns = std::ssize(columns) == maze.width() && is_column(columns.front(), maze.height());
  if (size.numbers.size() == 2 && !only_columns) {
    if (columns.size() < 2) file.fail(rows.back().line, "the file ends before the goals' x and y coordinates");
    maze.set_goals(read_goals(file, columns[0], columns[1], maze));
    columns = columns.subspan(2);
  }

  const std::vector<CellSides> sides = read_columns(file, columns, maze);
  if (std::ssize(columns) < maze.width()) {
    file.fail(rows.back().line, fmt::format("the maze is {} wide, but the file ends after {} of walls", maze.width(),
                                            counted(columns.size(), "line")));
  }
  open_sides(file, sides, maze);
  return maze;
}

std::string write_numeric(const Maze& maze) {
  std::vector<std::string> xs;
  std::vector<std::string> ys;
  for (const Cell goal : maze.goals()) {
    xs.push_back(std::to_string(goal.x));
    ys.push_back(std::to_string(goal.y));
  }
  return fmt::format("{},{}\n{}\n{}\n{}", maze.width(), maze.height(), join(xs, ","), join(ys, ","),
                     write_columns(maze));
}

std::string write_square(const Maze& maze) { return fmt::format("{}\n{}", maze.width(), write_columns(maze)); }

}  // namespace arena::games::micromouse
