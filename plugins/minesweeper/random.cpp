// Reveals any hidden cell: the score to beat with no reasoning at all.
#include <arena/minesweeper.hpp>

using namespace arena::minesweeper;

struct RandomCell {
  Random random;

  explicit RandomCell(const Briefing& briefing) : random(briefing.seed) {}

  Move act(const Board& board) {
    while (true) {
      const Cell cell = board.cell_at(random.below(board.width() * board.height()));
      if (board.hidden(cell)) return cell;
    }
  }
};

ARENA_AGENT(RandomCell)
