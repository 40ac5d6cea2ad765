// Looks at one number at a time. If its mines are all found, its other neighbours are safe; if it has only as many
// hidden neighbours as mines, they are all mines. When neither rule helps, it guesses at random.
#include <arena/minesweeper.hpp>

using namespace arena::minesweeper;

class SinglePoint {
 public:
  explicit SinglePoint(const Briefing& briefing)
      : random_(briefing.seed), marks_(briefing.width * briefing.height, Mark::none) {}

  Move act(const Board& board) {
    if (board.revealed_count() == 0) return Cell{0, 0};
    for (const Cell cell : board.just_revealed()) look_again_around(board, cell);

    std::vector<Cell> safe;
    while (!numbers_.empty()) {
      const Cell number = numbers_.back();
      numbers_.pop_back();
      examine(board, number, safe);
    }
    return safe.empty() ? Move(guess(board)) : Move(safe);
  }

 private:
  enum class Mark : char { none, safe, mine };

  void look_again_around(const Board& board, Cell cell) {
    if (board.number(cell) > 0) numbers_.push_back(cell);
    for (const Cell neighbour : board.neighbours(cell)) {
      if (board.number(neighbour) > 0) numbers_.push_back(neighbour);
    }
  }

  void examine(const Board& board, Cell number, std::vector<Cell>& safe) {
    Neighbours unknown;
    std::size_t missing = board.number(number);
    for (const Cell cell : board.neighbours(number)) {
      if (marks_[board.index(cell)] == Mark::mine) --missing;
      if (is_unknown(board, cell)) unknown.add(cell);
    }
    if (missing != 0 && missing != unknown.size()) return;
    for (const Cell cell : unknown) {
      marks_[board.index(cell)] = missing == 0 ? Mark::safe : Mark::mine;
      if (missing == 0) safe.push_back(cell);
      look_again_around(board, cell);
    }
  }

  Cell guess(const Board& board) {
    while (true) {
      const Cell cell = board.cell_at(random_.below(board.width() * board.height()));
      if (is_unknown(board, cell)) return cell;
    }
  }

  bool is_unknown(const Board& board, Cell cell) const {
    return board.hidden(cell) && marks_[board.index(cell)] == Mark::none;
  }

  Random random_;
  std::vector<Mark> marks_;
  std::vector<Cell> numbers_;  // Those whose surroundings have changed since they were last examined.
};

ARENA_AGENT(SinglePoint)
