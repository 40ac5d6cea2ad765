#pragma once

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
      : knowledge_(briefing.width, briefing.height, briefing.mines),
        opening_(briefing.first_click == minesweeper::FirstClick::opening) {}

  minesweeper::Move act(const minesweeper::Board& board) {
    if (board.revealed_count() == 0) return place_of(knowledge_.first_cell(opening_));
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
  minesweeper::Cell place_of(int cell) const { return {knowledge_.x(cell), knowledge_.y(cell)}; }

  Knowledge knowledge_;
  bool opening_;
  Strategy strategy_;
};

}  // namespace arena::strategy
