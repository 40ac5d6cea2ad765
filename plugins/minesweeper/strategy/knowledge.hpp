#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "arena/minesweeper/counting/problem.hpp"

namespace arena::strategy {

inline bool is_certain(double risk) { return risk == 0 || risk == 1; }

/// Up to eight cells.
class Neighbours {
 public:
  void add(int cell) { cells_[size_++] = cell; }
  /// With no branch to foresee. At most eight cells may be offered.
  void add_if(bool wanted, int cell) {
    cells_[size_] = cell;
    size_ += wanted ? 1 : 0;
  }
  const int* begin() const { return cells_.data(); }
  const int* end() const { return cells_.data() + size_; }
  int size() const { return size_; }
  bool empty() const { return size_ == 0; }

 private:
  std::array<int, 8> cells_;
  int size_ = 0;
};

/// The visible board, and what has been deduced from it. A cell is an index into a grid with a rim one cell wide, so
/// that every real cell has eight neighbours.
class Knowledge {
 public:
  enum class State : std::uint8_t { rim, unknown, mine, safe, open };

  Knowledge(int width, int height, int mines);

  int width() const { return width_; }
  int height() const { return height_; }
  int cell(int x, int y) const { return (y + 1) * stride() + x + 1; }
  int x(int cell) const { return cell % stride() - 1; }
  int y(int cell) const { return cell / stride() - 1; }
  int stride() const { return width_ + 2; }
  /// One more than the greatest cell.
  int size() const { return static_cast<int>(squares_.size()); }
  /// What to add to a cell to reach each of its neighbours.
  const std::array<int, 8>& steps() const { return steps_; }

  /// Where to begin. A corner is the likeliest cell to be a zero; if any cell will be, a little way in opens more.
  int first_cell(bool opening) const {
    return opening ? cell(std::min(3, width_ / 4), std::min(3, height_ / 4)) : cell(0, 0);
  }

  State state(int cell) const { return squares_[cell].state; }
  bool unknown(int cell) const { return state(cell) == State::unknown; }
  int unknown_cells() const { return unknown_cells_; }
  int mines_left() const { return mines_left_; }
  bool is_clue(int cell) const { return state(cell) == State::open && squares_[cell].unknown_bits != 0; }
  /// The mines among the unknown neighbours of an open cell.
  int need(int cell) const { return squares_[cell].need; }
  int count_unknown_around(int cell) const {
    // Spreads the bits into nibbles and adds them up: std::popcount is a library call on a baseline x86-64.
    return static_cast<int>((((squares_[cell].unknown_bits * 0x08040201U) >> 3) & 0x11111111U) * 0x11111111U >> 28);
  }
  Neighbours unknown_around(int cell) const {
    Neighbours around;
    for (unsigned bits = squares_[cell].unknown_bits; bits != 0; bits &= bits - 1) {
      around.add(cell + steps_[std::countr_zero(bits)]);
    }
    return around;
  }

  void learn_number(int cell, int number);
  /// Records a deduction about an unknown cell.
  void settle(int cell, bool mined);
  /// Settles all that follows from one number at a time.
  void apply_single_points();

  bool has_safe_cells() const { return !safe_cells_.empty(); }
  /// The cells found safe since the last call.
  std::vector<int> take_safe_cells() { return std::exchange(safe_cells_, {}); }

  /// The open cells with unknown neighbours, as of the last `apply_single_points`.
  std::span<const int> clues() const { return clues_; }
  /// The unknown cells next to a clue.
  std::vector<int> frontier() const;
  std::vector<int> all_unknown() const;
  /// Makes `problem` say what the clues say about the unknown cells, and that they hold `mines` in all.
  void describe(counting::Problem& problem, std::optional<int> mines) const;

 private:
  struct alignas(4) Square {
    State state = State::rim;
    std::uint8_t unknown_bits = 0;  ///< Which of `steps_` lead to an unknown cell.
    std::int8_t need = 0;           ///< The number, once it is seen, less the known mines around.
  };

  void leave_unknown(int cell, State state);

  int width_;
  int height_;
  int unknown_cells_;
  int mines_left_;
  std::array<int, 8> steps_;
  std::vector<Square> squares_;
  std::vector<int> clues_;
  std::vector<int> changed_clues_;
  std::vector<int> safe_cells_;
};

}  // namespace arena::strategy
