#include "arena/minesweeper/rules/minefield.hpp"

namespace arena::games::minesweeper {

Minefield::Minefield(const Deal& deal, FirstClick rule) : rule_(rule) {
  if (const auto* shuffled = std::get_if<ShuffledBoard>(&deal)) {
    grid_ = shuffled->grid;
    mines_ = shuffled->mines;
    key_ = shuffled->key;
  } else {
    const Board board = with_start(deal, rule);
    grid_ = board.grid;
    mines_ = static_cast<int>(board.mines.size());
    start_ = board.start;
    numbers_ = numbers_of(board);
  }
  is_open_.resize(grid_.cells());
  opened_.reserve(safe_cells());
  if (start_) reveal(*start_);
}

Minefield::Minefield(const Board& board)
    : grid_(board.grid),
      mines_(static_cast<int>(board.mines.size())),
      rule_(FirstClick::unprotected),
      numbers_(numbers_of(board)),
      is_open_(grid_.cells()) {}

void Minefield::reveal(int cell) {
  if (!laid()) numbers_ = numbers_of(lay_mines({grid_, mines_, key_}, cell, rule_));
  if (numbers_[cell] == mine_number) {
    exploded_ = cell;
    return;
  }
  std::size_t next = opened_.size();
  for (open(cell); next < opened_.size(); ++next) {
    if (numbers_[opened_[next]] == 0) grid_.for_block(opened_[next], [this](int neighbour) { open(neighbour); });
  }
}

void Minefield::open(int cell) {
  if (is_open(cell)) return;
  is_open_[cell] = 1;
  opened_.push_back(cell);
}

}  // namespace arena::games::minesweeper
