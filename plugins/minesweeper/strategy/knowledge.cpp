#include "plugins/minesweeper/strategy/knowledge.hpp"

#include <iterator>

namespace arena::strategy {

Knowledge::Knowledge(int width, int height, int mines)
    : width_(width),
      height_(height),
      unknown_cells_(width * height),
      mines_left_(mines),
      // Step 7 - i is the opposite of step i.
      steps_{-stride() - 1, -stride(), -stride() + 1, -1, 1, stride() - 1, stride(), stride() + 1},
      squares_(stride() * (height + 2)) {
  for (int y = 0; y < height; ++y) {
    const int off_row = (y == 0 ? 0b0000'0111 : 0) | (y == height - 1 ? 0b1110'0000 : 0);
    for (int x = 0; x < width; ++x) {
      const int off_column = (x == 0 ? 0b0010'1001 : 0) | (x == width - 1 ? 0b1001'0100 : 0);
      squares_[cell(x, y)] = {State::unknown, static_cast<std::uint8_t>(~(off_row | off_column))};
    }
  }
}

void Knowledge::learn_number(int cell, int number) {
  if (state(cell) == State::open) return;
  if (unknown(cell)) leave_unknown(cell, State::open);
  squares_[cell].state = State::open;
  squares_[cell].need += number;
  clues_.push_back(cell);
  changed_clues_.push_back(cell);
}

void Knowledge::settle(int cell, bool mined) {
  leave_unknown(cell, mined ? State::mine : State::safe);
  if (!mined) safe_cells_.push_back(cell);
}

void Knowledge::leave_unknown(int cell, State state) {
  const int mines = state == State::mine ? 1 : 0;
  squares_[cell].state = state;
  --unknown_cells_;
  mines_left_ -= mines;
  for (int step = 0; step < 8; ++step) {
    Square& square = squares_[cell + steps_[step]];
    square.unknown_bits &= ~(0x80 >> step);
    square.need -= mines;
    if ((square.state == State::open) & (square.unknown_bits != 0)) changed_clues_.push_back(cell + steps_[step]);
  }
}

void Knowledge::apply_single_points() {
  while (!changed_clues_.empty()) {
    const int clue = changed_clues_.back();
    changed_clues_.pop_back();
    const int mines = need(clue);
    if (mines != 0 && mines != count_unknown_around(clue)) continue;
    for (const int cell : unknown_around(clue)) settle(cell, mines != 0);
  }
  std::erase_if(clues_, [&](int clue) { return squares_[clue].unknown_bits == 0; });
}

std::vector<int> Knowledge::frontier() const {
  std::vector<int> cells;
  for (const int clue : clues_) std::ranges::copy(unknown_around(clue), std::back_inserter(cells));
  std::ranges::sort(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

std::vector<int> Knowledge::all_unknown() const {
  std::vector<int> cells;
  cells.reserve(unknown_cells_);
  for (int cell = 0; cell < size(); ++cell) {
    if (unknown(cell)) cells.push_back(cell);
  }
  return cells;
}

void Knowledge::describe(counting::Problem& problem, std::optional<int> mines) const {
  problem.reset(unknown_cells_, mines);
  for (const int clue : clues_) problem.require(unknown_around(clue), need(clue));
}

}  // namespace arena::strategy
