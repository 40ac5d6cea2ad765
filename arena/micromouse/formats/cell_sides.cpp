#include "arena/micromouse/formats/cell_sides.hpp"

#include <fmt/core.h>

namespace arena::games::micromouse {
namespace {

constexpr std::array<std::string_view, 4> towards = {"at the top", "to the right", "at the bottom", "to the left"};
constexpr std::array<std::string_view, 4> own_side = {"top", "right", "bottom", "left"};

}  // namespace

Maze walled_maze(const SourceFile& file, std::size_t line, std::int64_t width, std::int64_t height) {
  if (width < 1 || width > longest_side || height < 1 || height > longest_side) {
    file.fail(line,
              fmt::format("the maze is {}x{}, but width and height must be from 1 to {}", width, height, longest_side));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

void open_sides(const SourceFile& file, const std::vector<CellSides>& sides, Maze& maze) {
  for (const Cell cell : maze.cells()) {
    const CellSides& own = sides[maze.index(cell)];
    for (const Direction side : directions) {
      if ((own.open & bit_of(side)) == 0) continue;
      const auto refuse = [&](std::string_view conflict) {
        file.fail(own.line, fmt::format("cell {} is open {}, {}", to_text(cell), towards[index_of(side)], conflict));
      };
      const Cell beyond = cell.step(side);
      if (!maze.contains(beyond)) refuse("but the outer wall may have no gap");
      const CellSides& other = sides[maze.index(beyond)];
      if ((other.open & bit_of(opposite(side))) == 0) {
        refuse(fmt::format("but cell {} has a wall on its {}{}", to_text(beyond), own_side[index_of(opposite(side))],
                           other.line == own.line ? "" : fmt::format(" (line {})", other.line)));
      }
      maze.open(cell, side);
    }
  }
}

}  // namespace arena::games::micromouse
