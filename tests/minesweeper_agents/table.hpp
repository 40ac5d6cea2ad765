#pragma once

#include <string>

#include "arena/minesweeper/rules/minefield.hpp"
#include "plugins/minesweeper/strategy/knowledge.hpp"

namespace arena::strategy {

/// A game under the real rules together with a player's knowledge of it, with no referee in between.
class Table {
 public:
  struct Level {
    int width;
    int height;
    int mines;
    games::minesweeper::FirstClick rule = games::minesweeper::FirstClick::safe;
  };

  /// Makes the first click. The same `seed` gives the same board.
  Table(const Level& level, const std::string& seed)
      : field_(games::minesweeper::ShuffledBoard{{level.width, level.height}, level.mines, hash_of({seed})},
               level.rule),
        knowledge_(level.width, level.height, level.mines) {
    reveal(knowledge_.first_cell(level.rule == games::minesweeper::FirstClick::opening));
  }

  const games::minesweeper::Minefield& field() const { return field_; }
  Knowledge& knowledge() { return knowledge_; }
  const Knowledge& knowledge() const { return knowledge_; }
  int number(int cell) const { return field_.number(index_of(cell)); }
  bool is_mine(int cell) const { return number(cell) == games::minesweeper::mine_number; }
  /// Among the unknown neighbours.
  int mines_around(int cell) const {
    const auto mined = [&](int neighbour) { return is_mine(neighbour); };
    return static_cast<int>(std::ranges::count_if(knowledge_.unknown_around(cell), mined));
  }

  void reveal(int cell) {
    if (field_.over()) return;
    const std::size_t known = field_.opened().size();
    field_.reveal(index_of(cell));
    for (const int index : field_.opened().subspan(known)) {
      const int width = knowledge_.width();
      knowledge_.learn_number(knowledge_.cell(index % width, index / width), field_.number(index));
    }
  }

  /// Tells the player the number of a safe cell, and opens nothing around it. The field takes no notice.
  void peek(int cell) { knowledge_.learn_number(cell, number(cell)); }

  /// Reveals all that `strategy` can prove safe. False if that ends the game.
  template <class Strategy>
  bool play_until_stuck(Strategy& strategy) {
    while (!field_.over()) {
      knowledge_.apply_single_points();
      if (!knowledge_.has_safe_cells()) strategy.deduce(knowledge_);
      if (!knowledge_.has_safe_cells()) return true;
      for (const int cell : knowledge_.take_safe_cells()) reveal(cell);
    }
    return false;
  }

 private:
  int index_of(int cell) const { return knowledge_.y(cell) * knowledge_.width() + knowledge_.x(cell); }

  games::minesweeper::Minefield field_;
  Knowledge knowledge_;
};

}  // namespace arena::strategy
