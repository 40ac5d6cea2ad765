#include "arena/minesweeper/solver/logic.hpp"

#include "arena/minesweeper/counting/counter.hpp"
#include "arena/minesweeper/solver/constraints.hpp"

namespace arena::games::minesweeper {
namespace {

class CarefulPlayer {
 public:
  explicit CarefulPlayer(Minefield& field)
      : field_(field), position_(position_of(field)), pending_(field.opened().begin(), field.opened().end()) {}

  const Position& position() const { return position_; }

  void use_single_clues() {
    while (!pending_.empty()) {
      const int clue = pending_.back();
      pending_.pop_back();
      use_clue(clue);
    }
    if (flags_ == field_.mines()) settle_where([](int) { return 0.0; });
  }

  /// Whether it settled any cell.
  bool use_all_clues() {
    constexpr std::int64_t units_a_count = 20'000'000;
    const std::vector<int> clues = telling_clues(position_);
    // Without the mine count the parts of a board stay apart, which is much quicker and usually enough.
    for (const bool with_count : {false, true}) {
      counting::Budget budget(units_a_count);
      if (counter_.count(problem_of(position_, clues, with_count), budget) != counting::Status::counted) return false;
      if (settle_where([this](int cell) { return counter_.probability(cell); })) return true;
    }
    return false;
  }

 private:
  void use_clue(int clue) {
    int lacking = position_.cells[clue];
    int hidden = 0;
    field_.grid().for_block(clue, [&](int cell) {
      lacking -= position_.cells[cell] == Position::flagged ? 1 : 0;
      hidden += position_.cells[cell] == Position::hidden ? 1 : 0;
    });
    if (lacking == 0 || lacking == hidden) field_.grid().for_block(clue, [&](int cell) { settle(cell, lacking > 0); });
  }

  /// Settles each hidden cell whose chance of a mine is 0 or 1, and tells whether there was any.
  template <class Chance>
  bool settle_where(Chance chance_of) {
    bool any = false;
    for (int cell = 0; cell < position_.size(); ++cell) {
      if (position_.cells[cell] != Position::hidden) continue;
      const double chance = chance_of(cell);
      if (chance != 0 && chance != 1) continue;
      settle(cell, chance == 1);
      any = true;
    }
    return any;
  }

  void settle(int cell, bool mine) {
    if (position_.cells[cell] != Position::hidden) return;
    if (mine) {
      ++flags_;
      change(cell, Position::flagged);
      return;
    }
    const std::size_t before = field_.opened().size();
    field_.reveal(cell);
    for (const int opened : field_.opened().subspan(before)) change(opened, field_.number(opened));
  }

  void change(int cell, int value) {
    position_.cells[cell] = value;
    field_.grid().for_block(cell, [this](int near) {
      if (position_.cells[near] > 0) pending_.push_back(near);
    });
  }

  Minefield& field_;
  Position position_;
  /// The clues around which something has changed.
  std::vector<int> pending_;
  int flags_ = 0;
  counting::Counter counter_;
};

}  // namespace

Position position_of(const Minefield& field) {
  const Grid& grid = field.grid();
  Position position{{grid.width, grid.height}, field.mines(), std::vector<int>(grid.cells(), Position::hidden)};
  for (const int cell : field.opened()) position.cells[cell] = field.number(cell);
  return position;
}

Position play_without_guessing(Minefield& field, Logic logic) {
  CarefulPlayer player(field);
  player.use_single_clues();
  while (logic == Logic::exact && !field.won() && player.use_all_clues()) player.use_single_clues();
  return player.position();
}

}  // namespace arena::games::minesweeper
