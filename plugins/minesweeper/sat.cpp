// Hands the numbers and the mine count to a general SAT solver, which proves every cell that can be proved. It learns
// nothing about chances, so its guesses are rough.
#include "arena/minesweeper/sat/prover.hpp"
#include "plugins/minesweeper/strategy/agent.hpp"
#include "plugins/minesweeper/strategy/allowance.hpp"
#include "plugins/minesweeper/strategy/odds.hpp"

namespace arena::strategy {
namespace {

class Sat {
 public:
  /// The mine count makes the formula much harder and seldom matters, so it comes in only when the numbers fail.
  void deduce(Knowledge& knowledge) {
    prove(knowledge, std::nullopt);
    if (!knowledge.has_safe_cells()) prove(knowledge, knowledge.mines_left());
  }

  static int guess(const Knowledge& knowledge) { return roughly_safest(knowledge); }

 private:
  void prove(Knowledge& knowledge, std::optional<int> mines) {
    counting::Problem problem;
    knowledge.describe(problem, mines);
    counting::Budget& budget = conflicts_.next();
    sat::Budget left{budget.left()};
    const sat::Proof proof = sat::prove(problem, left);
    budget.spend(budget.left() - left.conflicts);
    if (!proof.consistent.value_or(false)) return;
    for (const int cell : knowledge.all_unknown()) {
      const sat::Certainty certainty = proof.of(cell);
      if (certainty == sat::Certainty::safe || certainty == sat::Certainty::mine) {
        knowledge.settle(cell, certainty == sat::Certainty::mine);
      }
    }
    knowledge.apply_single_points();
  }

  Allowance conflicts_{100'000, 5'000};
};

}  // namespace
}  // namespace arena::strategy

ARENA_AGENT(arena::strategy::Agent<arena::strategy::Sat>)
