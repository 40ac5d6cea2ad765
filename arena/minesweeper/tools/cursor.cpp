#include "arena/minesweeper/tools/cursor.hpp"

#include "arena/core/game_tools.hpp"

namespace arena::games::minesweeper {
namespace {

/// The first of `shown` places out of `all`, such that `focus` is near their middle.
int window_start(int focus, int shown, int all) { return std::clamp(focus - shown / 2, 0, all - shown); }

}  // namespace

void Cursor::steer(int key) {
  if (key == key_left || key == 'h') move(-1, 0);
  if (key == key_right || key == 'l') move(1, 0);
  if (key == key_up || key == 'k') move(0, -1);
  if (key == key_down || key == 'j') move(0, 1);
}

void Cursor::move(int right, int down) {
  if (grid_.contains(cell_ % grid_.width + right, cell_ / grid_.width + down)) cell_ += down * grid_.width + right;
}

Panel Cursor::window(const std::vector<Tile>& tiles, int columns, int rows) const {
  constexpr int columns_of_frame = 10;
  constexpr int rows_of_frame = 7;
  const Grid shown{std::clamp((columns - columns_of_frame) / 2, 1, grid_.width),
                   std::clamp(rows - rows_of_frame, 1, grid_.height)};
  Panel panel{.grid = shown,
              .left = window_start(cell_ % grid_.width, shown.width, grid_.width),
              .top = window_start(cell_ / grid_.width, shown.height, grid_.height)};
  for (int y = panel.top; y < panel.top + shown.height; ++y) {
    for (int x = panel.left; x < panel.left + shown.width; ++x) {
      panel.tiles.push_back(tiles[y * grid_.width + x]);
      if (y * grid_.width + x == cell_) panel.tiles.back().mark = Mark::cursor;
    }
  }
  return panel;
}

}  // namespace arena::games::minesweeper
