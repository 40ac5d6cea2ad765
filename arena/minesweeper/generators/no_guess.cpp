#include "arena/minesweeper/generators/no_guess.hpp"

#include "arena/minesweeper/solver/logic.hpp"

namespace arena::games::minesweeper {
namespace {

/// Moves mines about until logic finishes a board.
class Repair {
 public:
  Repair(Board board, KeyedStream& random) : board_(std::move(board)), random_(random) {}

  /// Play goes on from where it was stuck, which is quick. A moved mine may spoil an earlier deduction, though, so
  /// only a win from the start counts.
  std::optional<Board> run(int rounds) {
    std::vector<int> head_start;
    for (int round = 0; round < rounds; ++round) {
      Minefield field(board_, FirstClick::opening);
      for (const int cell : head_start) {
        if (!board_.is_mine(cell)) field.reveal(cell);
      }
      const Position reached = play_without_guessing(field, Logic::exact);
      if (field.won() && head_start.empty()) return board_;
      head_start.clear();
      if (field.won()) continue;
      if (!move_a_mine(reached)) break;
      head_start.assign(field.opened().begin(), field.opened().end());
    }
    return std::nullopt;
  }

 private:
  /// Takes a mine from where play is stuck to where no clue sees it, or failing that to anywhere outside the opening.
  bool move_a_mine(const Position& stuck) {
    const auto hidden = [&](int cell) { return stuck.cells[cell] == Position::hidden; };
    const auto seen = [&](int cell) { return touches(cell, [&](int near) { return stuck.is_clue(near); }); };
    const auto at_start = [&](int cell) { return cell == *board_.start; };

    auto from = pick([&](int cell) { return board_.is_mine(cell) && hidden(cell) && seen(cell); });
    if (!from) from = pick([&](int cell) { return board_.is_mine(cell) && seen(cell) && touches(cell, hidden); });
    auto to = pick([&](int cell) { return hidden(cell) && !board_.is_mine(cell) && !seen(cell); });
    if (!to) to = pick([&](int cell) { return !board_.is_mine(cell) && !touches(cell, at_start); });
    if (!from || !to) return false;
    std::ranges::replace(board_.mines, *from, *to);
    std::ranges::sort(board_.mines);
    return true;
  }

  template <class Condition>
  bool touches(int cell, Condition condition) const {
    bool any = false;
    board_.grid.for_block(cell, [&](int near) { any = any || condition(near); });
    return any;
  }

  template <class Condition>
  std::optional<int> pick(Condition condition) {
    std::vector<int> cells;
    for (int cell = 0; cell < board_.grid.cells(); ++cell) {
      if (condition(cell)) cells.push_back(cell);
    }
    if (cells.empty()) return std::nullopt;
    return cells[random_.below(cells.size())];
  }

  Board board_;
  KeyedStream& random_;
};

bool finishes(const Board& board, Logic logic) {
  Minefield field(board, FirstClick::opening);
  play_without_guessing(field, logic);
  return field.won();
}

}  // namespace

std::optional<Board> no_guess_board(const Grid& grid, int mines, KeyedStream& random) {
  constexpr int cells_to_draw = 50'000;
  constexpr int repair_rounds = 2'000;
  const auto draw = [&] { return with_start(ShuffledBoard{grid, mines, random.next_key()}, FirstClick::opening); };
  // Drawing afresh favours no board over another, and nearly always succeeds at the standard levels.
  for (int draws = std::min(cells_to_draw / grid.cells(), 200); draws > 0; --draws) {
    if (Board board = draw(); finishes(board, Logic::exact)) return board;
  }
  return Repair(draw(), random).run(repair_rounds);
}

std::optional<Board> logic_puzzle(const Grid& grid, int mines, KeyedStream& random) {
  constexpr int cells_to_try = 100'000;
  for (int tries = cells_to_try / grid.cells(); tries > 0; --tries) {
    std::optional<Board> board = no_guess_board(grid, mines, random);
    if (!board || !finishes(*board, Logic::single_point)) return board;
  }
  return std::nullopt;
}

}  // namespace arena::games::minesweeper
