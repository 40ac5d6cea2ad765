#pragma once

#include <optional>
#include <string>
#include <vector>

namespace arena::games::minesweeper {

/// What a player sees of a board in any number of dimensions. Two cells are neighbours when no coordinate differs by
/// more than one.
struct Position {
  static constexpr int hidden = -1;
  /// A cell that is known to be a mine. It counts towards `mines`.
  static constexpr int flagged = -2;

  /// Width, height, depth and so on: at least two. The first coordinate runs fastest in `cells`.
  std::vector<int> sizes;
  /// Empty where any number of mines is allowed.
  std::optional<int> mines;
  /// A clue, `hidden` or `flagged`.
  std::vector<int> cells;

  int size() const { return static_cast<int>(cells.size()); }
  int width() const { return sizes[0]; }
  int height() const { return sizes[1]; }
  bool is_clue(int cell) const { return cells[cell] >= 0; }
  /// Whether all the cells lie along one axis.
  bool is_line() const;

  std::vector<int> neighbours(int cell) const;
  std::vector<int> coordinates(int cell) const;
  /// "(x,y)", "(x,y,z)" and so on.
  std::string name_of(int cell) const;
  /// "30x16".
  std::string size_text() const;

  bool operator==(const Position&) const = default;
};

}  // namespace arena::games::minesweeper
