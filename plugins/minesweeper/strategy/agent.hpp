#pragma once

#include <algorithm>
#include <arena/minesweeper.hpp>

#include "plugins/minesweeper/strategy/knowledge.hpp"

namespace arena::strategy {

/// The turn that the reasoning agents share: reveal all the cells known to be safe, and think harder only when single
/// numbers show none. A `Strategy` has two functions:
///
///     void deduce(Knowledge&);       settles the cells that it can prove
///     int guess(const Knowledge&);   picks an unknown cell, after a `deduce` that found none safe
template <class Strategy>
class Agent {
 public:
  explicit Agent(const minesweeper::Briefing& briefing)
      : knowledge_(briefing.width, briefing.height, briefing.mines), first_click_(briefing.first_click) {}

  minesweeper::Move act(const minesweeper::Board& board) {
    if (board.revealed_count() == 0) return first_cell(board);
    for (const minesweeper::Cell cell : board.just_revealed()) {
      knowledge_.learn_number(knowledge_.cell(cell.x, cell.y), board.number(cell));
    }
    knowledge_.apply_single_points();
    if (!knowledge_.has_safe_cells()) strategy_.deduce(knowledge_);

    minesweeper::Move move;
    for (const int cell : knowledge_.take_safe_cells()) move.reveal.push_back(place_of(cell));
    if (move.reveal.empty()) {
      move.reveal.push_back(place_of(strategy_.guess(knowledge_)));
      move.note = "guess";
    }
    return move;
  }

 private:
  /// A corner is the likeliest cell to be a zero. When any cell will be, a little way in opens more.
  minesweeper::Cell first_cell(const minesweeper::Board& board) const {
    if (first_click_ != minesweeper::FirstClick::opening) return {0, 0};
    return {std::min(3, board.width() / 4), std::min(3, board.height() / 4)};
  }

  minesweeper::Cell place_of(int cell) const { return {knowledge_.x(cell), knowledge_.y(cell)}; }

  Knowledge knowledge_;
  minesweeper::FirstClick first_click_;
  Strategy strategy_;
};

}  // namespace arena::strategy
