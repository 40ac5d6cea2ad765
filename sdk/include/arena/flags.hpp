// Flags: Minesweeper for two. An agent is a struct with `Move act(const Board& board)`, followed by
// ARENA_AGENT(TheStruct). It lives for one match, and is given the Briefing if it has a constructor that takes one.
#pragma once

// Before minesweeper.hpp, which would define it for its own game.
#ifndef ARENA_AGENT
#define ARENA_AGENT(Agent) ARENA_DEFINE_PLUGIN(::arena::flags::Protocol, Agent, "Move act(const Board& board)")
#endif

#include "minesweeper.hpp"

namespace arena::flags {

using minesweeper::Cell;
using minesweeper::Neighbours;
using sdk::Params;
using sdk::Random;

struct Briefing : sdk::CommonBriefing {
  int width = 0;
  int height = 0;
  int mines = 0;
};

/// The hidden cell to pick. `act` may also return the Cell alone.
struct Move {
  Move(Cell picked = {}, std::string remark = {}) : cell(picked), note(std::move(remark)) {}

  Cell cell;
  /// Shown in the replay, and never to the rival.
  std::string note;
};

/// All that the two seats have uncovered so far.
class Board : private minesweeper::Board {
  using Field = minesweeper::Board;

 public:
  Board(int width, int height, int mines) : Field(width, height, mines) {}

  using Field::height;
  using Field::width;
  /// On the whole board, found or not.
  using Field::mines;

  using Field::cell_at;
  using Field::cells;
  using Field::contains;
  using Field::index;
  using Field::neighbours;

  /// The mines next to an open cell, found or not; -1 for a hidden cell or a found mine.
  using Field::number;
  /// The safe cells that either seat has opened since the last `act`.
  using Field::just_revealed;

  /// Whether it is a mine that either seat has found.
  bool found(Cell cell) const { return flagged(cell); }
  /// Whether it may be picked.
  bool hidden(Cell cell) const { return number(cell) < 0 && !found(cell); }
  /// Row by row.
  std::vector<Cell> hidden_cells() const {
    std::vector<Cell> left = Field::hidden_cells();
    left.erase(std::remove_if(left.begin(), left.end(), [this](Cell cell) { return found(cell); }), left.end());
    return left;
  }

  /// Oldest first.
  const std::vector<Cell>& own_mines() const { return own_mines_; }
  const std::vector<Cell>& rival_mines() const { return rival_mines_; }
  int mines_left() const { return mines() - static_cast<int>(own_mines_.size() + rival_mines_.size()); }

  // The SDK keeps the board with these three; a test of your own agent can too.
  using Field::begin_turn;
  using Field::show;
  void show_mine(Cell cell, bool own) {
    flag(cell);
    (own ? own_mines_ : rival_mines_).push_back(cell);
  }

 private:
  std::vector<Cell> own_mines_;
  std::vector<Cell> rival_mines_;
};

/// The messages of proto/arena/flags/v1/flags.proto.
struct Protocol {
  static constexpr const char* id = "flags";
  using Briefing = flags::Briefing;
  using View = Board;
  using Action = Move;

  static void read_briefing(std::string_view bytes, Briefing& briefing) {
    for (sdk::wire::Reader in(bytes); in.next();) {
      if (in.field() == 1) briefing.width = in.integer();
      if (in.field() == 2) briefing.height = in.integer();
      if (in.field() == 3) briefing.mines = in.integer();
    }
  }

  static Board first_view(const Briefing& briefing) { return {briefing.width, briefing.height, briefing.mines}; }

  static void observe(std::string_view bytes, Board& board) {
    std::vector<int> cells;
    std::vector<int> numbers;
    std::vector<int> own_mines;
    std::vector<int> rival_mines;
    for (sdk::wire::Reader in(bytes); in.next();) {
      if (in.field() == 1) in.append_to(cells);
      if (in.field() == 2) in.append_to(numbers);
      if (in.field() == 3) in.append_to(own_mines);
      if (in.field() == 4) in.append_to(rival_mines);
    }
    const auto cell_at = [&](int index) {
      const bool fits = numbers.size() == cells.size() && index >= 0 && index < board.width() * board.height();
      if (!fits) throw std::runtime_error("the referee's observation is malformed");
      return board.cell_at(index);
    };
    board.begin_turn();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const Cell cell = cell_at(cells[i]);
      board.show(cell, numbers[i]);
    }
    for (const int mine : own_mines) board.show_mine(cell_at(mine), true);
    for (const int mine : rival_mines) board.show_mine(cell_at(mine), false);
  }

  static void write(const Move& move, Board& /*board*/, sdk::wire::Writer& out) {
    out.integer(1, move.cell.x);
    out.integer(2, move.cell.y);
    out.text(3, move.note);
  }
};

}  // namespace arena::flags
