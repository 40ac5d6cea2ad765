#pragma once

#include <algorithm>
#include <arena/flags.hpp>
#include <vector>

#include "plugins/minesweeper/strategy/allowance.hpp"
#include "plugins/minesweeper/strategy/odds.hpp"

namespace arena::flags {

/// What Minesweeper's solver makes of a board of Flags. Its cells are those of `strategy::Knowledge`.
class Survey {
 public:
  explicit Survey(const Briefing& briefing) : knowledge_(briefing.width, briefing.height, briefing.mines) {}

  /// Call it at every turn. While a mine is known and not yet found, it counts nothing.
  void update(const Board& board) {
    for (const Cell cell : board.just_revealed()) knowledge_.learn_number(cell_of(cell), board.number(cell));
    for (const auto* mines : {&board.own_mines(), &board.rival_mines()}) {
      for (const Cell mine : *mines) {
        if (knowledge_.unknown(cell_of(mine))) knowledge_.settle(cell_of(mine), true);
      }
    }
    knowledge_.apply_single_points();
    counted_ = false;
    counting::Budget& budget = allowance_.next();
    // The odds describe the unknown cells only after a count that finds no more of them safe.
    while (!counted_ && knowledge_.mines_left() == board.mines_left()) {
      knowledge_.take_safe_cells();
      if (!odds_.update(knowledge_, budget)) return;
      counted_ = !knowledge_.has_safe_cells();
    }
    counted_ = counted_ && knowledge_.mines_left() == board.mines_left();
  }

  /// Whether no mine is certain, and `odds` holds the exact chances.
  bool counted() const { return counted_; }
  const strategy::Odds& odds() const { return odds_; }
  const strategy::Knowledge& knowledge() const { return knowledge_; }

  int cell_of(Cell cell) const { return knowledge_.cell(cell.x, cell.y); }

  /// The hidden cells that share the greatest chance of a mine.
  std::vector<Cell> likeliest(const Board& board) const {
    constexpr double rounding = 1e-9;
    std::vector<Cell> cells;
    double greatest = 0;
    for (const Cell cell : board.hidden_cells()) {
      const double chance = chance_of(cell_of(cell));
      if (chance > greatest + rounding) cells.clear();
      if (chance > greatest - rounding) cells.push_back(cell);
      greatest = std::max(greatest, chance);
    }
    return cells;
  }

  /// Without a count, an unknown cell is judged by its most promising number.
  double chance_of(int cell) const {
    if (!knowledge_.unknown(cell)) return knowledge_.state(cell) == strategy::Knowledge::State::mine ? 1 : 0;
    if (counted_) return odds_.risk(cell);
    double chance = 0;
    for (const int step : knowledge_.steps()) {
      if (!knowledge_.is_clue(cell + step)) continue;
      chance = std::max(chance, 1.0 * knowledge_.need(cell + step) / knowledge_.count_unknown_around(cell + step));
    }
    return chance > 0 ? chance : 1.0 * knowledge_.mines_left() / knowledge_.unknown_cells();
  }

 private:
  strategy::Knowledge knowledge_;
  strategy::Odds odds_;
  strategy::Allowance allowance_{500'000'000, 20'000'000};
  bool counted_ = false;
};

}  // namespace arena::flags
