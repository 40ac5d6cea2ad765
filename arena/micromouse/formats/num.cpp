// One line for each cell, in any order: X Y N E S W, where 1 is a wall.
#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"
#include "arena/micromouse/formats/cell_sides.hpp"
#include "arena/micromouse/formats/formats.hpp"

namespace arena::games::micromouse {
namespace {

constexpr std::size_t first_wall = 2;
constexpr std::size_t fields = first_wall + directions.size();

bool is_flag(std::int64_t number) { return number == 0 || number == 1; }

bool is_cell_line(const NumberRow& row) {
  return row.numbers.size() == fields && std::all_of(row.numbers.begin() + first_wall, row.numbers.end(), is_flag);
}

Cell cell_of_line(const SourceFile& file, const NumberRow& row) {
  if (row.numbers.size() != fields) {
    file.fail(row.line, "expected X Y N E S W, but found " + counted(row.numbers.size(), "number"));
  }
  if (!is_cell_line(row)) file.fail(row.line, "each of N, E, S and W must be 1 for a wall or 0 for none");
  const std::int64_t x = row.numbers[0];
  const std::int64_t y = row.numbers[1];
  if (std::min(x, y) < 0 || std::max(x, y) >= longest_side) {
    file.fail(row.line, fmt::format("cell ({},{}) is out of range: X and Y go from 0, and a maze is at most {}x{}", x,
                                    y, longest_side, longest_side));
  }
  return {static_cast<int>(x), static_cast<int>(y)};
}

}  // namespace

bool looks_like_num(const std::vector<NumberRow>& rows) {
  return rows.front().numbers.size() > 2 && 2 * std::ranges::count_if(rows, is_cell_line) >= std::ssize(rows);
}

Maze read_num(const SourceFile& file, const std::vector<NumberRow>& rows) {
  Cell far_corner;
  for (const NumberRow& row : rows) {
    const Cell cell = cell_of_line(file, row);
    far_corner = {std::max(far_corner.x, cell.x), std::max(far_corner.y, cell.y)};
  }
  Maze maze(far_corner.x + 1, far_corner.y + 1);

  std::vector<CellSides> sides(maze.cell_count());
  for (const NumberRow& row : rows) {
    const Cell cell = cell_of_line(file, row);
    CellSides& own = sides[maze.index(cell)];
    if (own.line != 0) file.fail(row.line, fmt::format("cell {} is already on line {}", to_text(cell), own.line));
    own.line = row.line;
    for (const Direction side : directions) {
      if (row.numbers[first_wall + index_of(side)] == 0) own.open |= bit_of(side);
    }
  }
  for (const Cell cell : maze.cells()) {
    if (sides[maze.index(cell)].line != 0) continue;
    file.fail(rows.back().line, fmt::format("the file ends with no line for cell {} of its {}x{} maze", to_text(cell),
                                            maze.width(), maze.height()));
  }
  open_sides(file, sides, maze);
  return maze;
}

std::string write_num(const Maze& maze) {
  std::string text;
  for (const Cell cell : maze.cells()) {
    text += fmt::format("{} {}", cell.x, cell.y);
    for (const Direction side : directions) text += maze.is_open(cell, side) ? " 0" : " 1";
    text += '\n';
  }
  return text;
}

}  // namespace arena::games::micromouse
