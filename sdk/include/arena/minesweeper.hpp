// Minesweeper. An agent is a struct with `Move act(const Board& board)`, followed by ARENA_AGENT(TheStruct).
// It lives for one game, and is given the Briefing if it has a constructor that takes one.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "plugin.hpp"

namespace arena::minesweeper {

using sdk::Params;
using sdk::Random;

/// (0,0) is the top-left cell.
struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Cell a, Cell b) { return a.x == b.x && a.y == b.y; }
  friend constexpr bool operator!=(Cell a, Cell b) { return !(a == b); }
  friend constexpr bool operator<(Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }
};

/// What protects the very first reveal. Under `given`, the referee has already made it.
enum class FirstClick { unspecified, safe, opening, unprotected, given };

struct Briefing : sdk::CommonBriefing {
  int width = 0;
  int height = 0;
  int mines = 0;
  FirstClick first_click = FirstClick::unspecified;
};

/// The cells to reveal, in order. `act` may also return one Cell, or a vector of them.
struct Move {
  Move() = default;
  Move(Cell cell) : reveal{cell} {}
  Move(std::vector<Cell> cells) : reveal(std::move(cells)) {}

  std::vector<Cell> reveal;
  /// Marks for the replay and for `Board::flagged`; they do not affect the game.
  std::vector<Cell> flags;
  /// Shown in the replay.
  std::string note;
  /// Ends the game as lost, unless these reveals win it.
  bool give_up = false;
};

/// The up to eight cells around one.
class Neighbours {
 public:
  void add(Cell cell) { cells_[count_++] = cell; }
  const Cell* begin() const { return cells_.data(); }
  const Cell* end() const { return cells_.data() + count_; }
  std::size_t size() const { return count_; }
  Cell operator[](std::size_t index) const { return cells_[index]; }

 private:
  std::array<Cell, 8> cells_;
  std::size_t count_ = 0;
};

/// All that has been revealed so far.
class Board {
 public:
  Board(int width, int height, int mines)
      : width_(width), height_(height), mines_(mines), numbers_(width * height, -1), flags_(width * height) {}

  int width() const { return width_; }
  int height() const { return height_; }
  int mines() const { return mines_; }

  bool contains(Cell cell) const { return cell.x >= 0 && cell.x < width_ && cell.y >= 0 && cell.y < height_; }
  int index(Cell cell) const { return cell.y * width_ + cell.x; }
  Cell cell_at(int cell_index) const { return {cell_index % width_, cell_index / width_}; }

  /// The mines next to a revealed cell; -1 for a hidden one.
  int number(Cell cell) const { return numbers_[index(cell)]; }
  bool hidden(Cell cell) const { return number(cell) < 0; }
  /// Whether an earlier Move flagged it.
  bool flagged(Cell cell) const { return flags_[index(cell)] != 0; }

  int revealed_count() const { return revealed_count_; }
  /// What the last Move uncovered.
  const std::vector<Cell>& just_revealed() const { return just_revealed_; }

  Neighbours neighbours(Cell cell) const {
    Neighbours around;
    for (int y = cell.y - 1; y <= cell.y + 1; ++y) {
      for (int x = cell.x - 1; x <= cell.x + 1; ++x) {
        if (contains({x, y}) && cell != Cell{x, y}) around.add({x, y});
      }
    }
    return around;
  }

  /// Row by row.
  std::vector<Cell> cells() const {
    return cells_where([](Cell /*cell*/) { return true; });
  }
  /// Flagged ones too.
  std::vector<Cell> hidden_cells() const {
    return cells_where([this](Cell cell) { return hidden(cell); });
  }

  // The SDK keeps the board with these three; a test of your own agent can too.
  void begin_turn() { just_revealed_.clear(); }
  void show(Cell cell, int mines_around) {
    if (hidden(cell)) ++revealed_count_;
    numbers_[index(cell)] = static_cast<short>(mines_around);
    flags_[index(cell)] = 0;
    just_revealed_.push_back(cell);
  }
  void flag(Cell cell) { flags_[index(cell)] = hidden(cell) ? 1 : 0; }

 private:
  template <class Condition>
  std::vector<Cell> cells_where(Condition wanted) const {
    std::vector<Cell> found;
    for (int y = 0; y < height_; ++y) {
      for (int x = 0; x < width_; ++x) {
        if (wanted(Cell{x, y})) found.push_back({x, y});
      }
    }
    return found;
  }

  int width_;
  int height_;
  int mines_;
  int revealed_count_ = 0;
  std::vector<short> numbers_;
  std::vector<unsigned char> flags_;
  std::vector<Cell> just_revealed_;
};

/// The messages of proto/arena/minesweeper/v1/minesweeper.proto.
struct Protocol {
  static constexpr const char* id = "minesweeper";
  using Briefing = minesweeper::Briefing;
  using View = Board;
  using Action = Move;

  static void read_briefing(std::string_view bytes, Briefing& briefing) {
    for (sdk::wire::Reader in(bytes); in.next();) {
      if (in.field() == 1) briefing.width = in.integer();
      if (in.field() == 2) briefing.height = in.integer();
      if (in.field() == 3) briefing.mines = in.integer();
      if (in.field() == 4) briefing.first_click = static_cast<FirstClick>(in.integer());
    }
  }

  static Board first_view(const Briefing& briefing) { return {briefing.width, briefing.height, briefing.mines}; }

  static void observe(std::string_view bytes, Board& board) {
    std::vector<int> cells;
    std::vector<int> numbers;
    cells.reserve(bytes.size() / 2);
    numbers.reserve(bytes.size() / 2);
    for (sdk::wire::Reader in(bytes); in.next();) {
      if (in.field() == 1) in.append_to(cells);
      if (in.field() == 2) in.append_to(numbers);
    }
    board.begin_turn();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const bool fits = i < numbers.size() && cells[i] >= 0 && cells[i] < board.width() * board.height();
      if (!fits) throw std::runtime_error("the referee's observation is malformed");
      board.show(board.cell_at(cells[i]), numbers[i]);
    }
  }

  static void write(const Move& move, Board& board, sdk::wire::Writer& out) {
    // An index cannot name a cell off the board, so from the first such cell on they go as coordinates.
    std::vector<int> indices;
    indices.reserve(move.reveal.size());
    auto cell = move.reveal.begin();
    for (; cell != move.reveal.end() && board.contains(*cell); ++cell) indices.push_back(board.index(*cell));
    out.packed(1, indices);

    indices.clear();
    for (const Cell flag : move.flags) {
      if (!board.contains(flag) || board.flagged(flag)) continue;
      board.flag(flag);
      indices.push_back(board.index(flag));
    }
    out.packed(2, indices);
    out.text(3, move.note);
    if (move.give_up) out.integer(5, 1);

    for (; cell != move.reveal.end(); ++cell) {
      sdk::wire::Writer coordinates;
      coordinates.integer(1, cell->x);
      coordinates.integer(2, cell->y);
      out.message(4, coordinates.bytes());
    }
  }
};

}  // namespace arena::minesweeper

#ifndef ARENA_AGENT
#define ARENA_AGENT(Agent) ARENA_DEFINE_PLUGIN(::arena::minesweeper::Protocol, Agent, "Move act(const Board& board)")
#endif
