// Proves a cell by backtracking within its critical region: the numbers up to two cells away, and their unknown
// neighbours. If no way to satisfy those numbers makes the cell a mine, it is safe, and the other way round.
#include "plugins/minesweeper/strategy/agent.hpp"
#include "plugins/minesweeper/strategy/allowance.hpp"
#include "plugins/minesweeper/strategy/backtracker.hpp"
#include "plugins/minesweeper/strategy/odds.hpp"

namespace arena::strategy {
namespace {

class LimitedSearch {
 public:
  void deduce(Knowledge& knowledge) {
    counting::Budget& budget = allowance_.next();
    for (int unknown = -1; unknown != knowledge.unknown_cells() && !knowledge.has_safe_cells();) {
      unknown = knowledge.unknown_cells();
      for (const int cell : knowledge.frontier()) {
        if (!budget.spend(cost_of_region)) break;
        examine(knowledge, cell, budget);
      }
      knowledge.apply_single_points();
    }
  }

  static int guess(const Knowledge& knowledge) { return roughly_safest(knowledge); }

 private:
  static constexpr int radius = 2;
  static constexpr int cost_of_region = 500;

  void examine(Knowledge& knowledge, int cell, counting::Budget& budget) {
    const std::vector<int> clues = clues_near(knowledge, cell);
    std::vector<int> cells{cell};
    for (const int clue : clues) {
      for (const int other : knowledge.unknown_around(clue)) {
        if (std::ranges::find(cells, other) == cells.end()) cells.push_back(other);
      }
    }
    backtracker_.assign(knowledge, cells, clues);
    for (const bool mined : {true, false}) {
      if (backtracker_.rules_out_first_cell(mined, budget)) return knowledge.settle(cell, !mined);
    }
  }

  static std::vector<int> clues_near(const Knowledge& knowledge, int cell) {
    std::vector<int> clues;
    const int x = knowledge.x(cell);
    const int y = knowledge.y(cell);
    for (int row = std::max(0, y - radius); row <= std::min(knowledge.height() - 1, y + radius); ++row) {
      for (int column = std::max(0, x - radius); column <= std::min(knowledge.width() - 1, x + radius); ++column) {
        const int clue = knowledge.cell(column, row);
        if (knowledge.is_clue(clue)) clues.push_back(clue);
      }
    }
    return clues;
  }

  Allowance allowance_{1'000'000'000, 30'000'000};
  Backtracker backtracker_;
};

}  // namespace
}  // namespace arena::strategy

ARENA_AGENT(arena::strategy::Agent<arena::strategy::LimitedSearch>)
