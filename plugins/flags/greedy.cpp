// Picks the likeliest mine, or any one of several, and gives no thought to what a miss would show its rival.
#include "plugins/flags/survey.hpp"

using namespace arena::flags;

struct Greedy {
  Survey survey;
  Random random;

  explicit Greedy(const Briefing& briefing) : survey(briefing), random(briefing.seed) {}

  Move act(const Board& board) {
    survey.update(board);
    const std::vector<Cell> cells = survey.likeliest(board);
    return random.pick(cells);
  }
};

ARENA_AGENT(Greedy)
