// A Flags agent. It takes a mine that one number gives away, and otherwise picks blindly.
// To win more: pick where a mine is likeliest, and think of what a miss would show your rival.
#include <arena/flags.hpp>

using namespace arena::flags;

struct MyAgent {
  Random random;

  explicit MyAgent(const Briefing& briefing) : random(briefing.seed) {}

  Move act(const Board& board) {
    // A number that lacks as many mines as it has hidden neighbours has a mine in each.
    for (const Cell cell : board.cells()) {
      int lacking = board.number(cell);
      std::vector<Cell> hidden;
      for (const Cell neighbour : board.neighbours(cell)) {
        if (board.found(neighbour)) --lacking;
        if (board.hidden(neighbour)) hidden.push_back(neighbour);
      }
      if (lacking > 0 && lacking == static_cast<int>(hidden.size())) return hidden[0];
    }
    const std::vector<Cell> hidden = board.hidden_cells();
    return {random.pick(hidden), "a blind pick"};
  }
};

ARENA_AGENT(MyAgent)
