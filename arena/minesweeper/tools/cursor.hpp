#pragma once

#include <vector>

#include "arena/minesweeper/tools/picture.hpp"

namespace arena::games::minesweeper {

/// A person's place on a board, which is at first its middle.
class Cursor {
 public:
  explicit Cursor(const Grid& grid) : grid_(grid), cell_(grid.height / 2 * grid.width + grid.width / 2) {}

  int cell() const { return cell_; }
  void jump_to(int cell) { cell_ = cell; }
  /// Follows an arrow or one of h, j, k and l, and ignores any other key.
  void steer(int key);

  /// As much of the board around the cursor as fits a terminal.
  Panel window(const std::vector<Tile>& tiles, int columns, int rows) const;

 private:
  void move(int right, int down);

  Grid grid_;
  int cell_;
};

}  // namespace arena::games::minesweeper
