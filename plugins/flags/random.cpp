// Picks any hidden cell: the rival to beat with no reasoning at all.
#include <arena/flags.hpp>

using namespace arena::flags;

struct RandomPick {
  Random random;

  explicit RandomPick(const Briefing& briefing) : random(briefing.seed) {}

  Move act(const Board& board) {
    const std::vector<Cell> hidden = board.hidden_cells();
    return random.pick(hidden);
  }
};

ARENA_AGENT(RandomPick)
