// A Minesweeper agent. It reasons from one number at a time, and guesses blindly when that is not enough.
// To win more: compare numbers that share hidden cells, and guess where a mine is least likely.
#include <arena/minesweeper.hpp>

using namespace arena::minesweeper;

struct MyAgent {
  std::set<Cell> mines;
  Random random;

  explicit MyAgent(const Briefing& briefing) : random(briefing.seed) {}

  Move act(const Board& board) {
    if (board.revealed_count() == 0) return Cell{0, 0};

    // A number with just that many hidden neighbours has a mine in each.
    for (const Cell cell : board.cells()) {
      const std::vector<Cell> around = hidden_around(board, cell);
      if (board.number(cell) == static_cast<int>(around.size())) mines.insert(around.begin(), around.end());
    }

    // A number whose mines are all known makes its other neighbours safe.
    Move move;
    move.flags.assign(mines.begin(), mines.end());
    for (const Cell cell : board.cells()) {
      const std::vector<Cell> around = hidden_around(board, cell);
      const std::vector<Cell> unknown = without_mines(around);
      if (board.number(cell) == static_cast<int>(around.size() - unknown.size())) {
        move.reveal.insert(move.reveal.end(), unknown.begin(), unknown.end());
      }
    }

    if (move.reveal.empty()) {
      const std::vector<Cell> unknown = without_mines(board.hidden_cells());
      move.reveal = {random.pick(unknown)};
      move.note = "a blind guess";
    }
    return move;
  }

  static std::vector<Cell> hidden_around(const Board& board, Cell cell) {
    std::vector<Cell> hidden;
    for (const Cell neighbour : board.neighbours(cell)) {
      if (board.hidden(neighbour)) hidden.push_back(neighbour);
    }
    return hidden;
  }

  std::vector<Cell> without_mines(const std::vector<Cell>& cells) const {
    std::vector<Cell> rest;
    for (const Cell cell : cells) {
      if (mines.count(cell) == 0) rest.push_back(cell);
    }
    return rest;
  }
};

ARENA_AGENT(MyAgent)
