#include "arena/micromouse/drawing/picture.hpp"

namespace arena::games::micromouse {

Picture::Picture(const Maze& maze, Edge wall, Edge opening)
    : start(maze.start()),
      goals(maze.goals()),
      width_(maze.width()),
      height_(maze.height()),
      edges_((2 * width_ + 1) * (2 * height_ + 1)),
      looks_(maze.cell_count()) {
  for (const Cell cell : maze.cells()) {
    for (const Direction side : directions) {
      const Edge inner = maze.is_open(cell, side) ? opening : wall;
      edge(edge_of(cell, side)) = maze.contains(cell.step(side)) ? inner : Edge::wall;
    }
  }
}

void Picture::reveal(Cell from, Direction direction, int open_cells) {
  for (int distance = 0; distance <= open_cells; ++distance) {
    edge(edge_of(from.step(direction, distance), direction)) = distance < open_cells ? Edge::open : Edge::wall;
  }
}

std::vector<HalfCell> Picture::edges_drawn_as(Edge kind) const {
  std::vector<HalfCell> places;
  for (int x = 0; x <= 2 * width_; ++x) {
    for (int y = 1 - x % 2; y <= 2 * height_; y += 2) {
      if (edge({x, y}) == kind) places.push_back({x, y});
    }
  }
  return places;
}

std::string_view arrow(int eighths) {
  constexpr std::array<std::string_view, 8> arrows = {"↑", "↗", "→", "↘", "↓", "↙", "←", "↖"};
  return arrows[eighths & 7];
}

}  // namespace arena::games::micromouse
