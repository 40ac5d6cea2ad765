#include "arena/minesweeper/solver/line.hpp"

#include <gmpxx.h>

#include <algorithm>

#include "arena/minesweeper/solver/constraints.hpp"

namespace arena::games::minesweeper {
namespace {

/// The state before each cell, and after the last.
std::vector<LineState> run_automaton(const std::vector<int>& cells) {
  std::vector<LineState> states{LineState::after_safe};
  for (const int cell : cells) states.push_back(next_state(states.back(), cell));
  return states;
}

/// The clues that led the automaton to reject: a clue binds only those two cells away, through a hidden cell.
Conflict clues_before_rejection(const Position& position, const std::vector<LineState>& states) {
  const int rejected = static_cast<int>(std::ranges::find(states, LineState::dead) - states.begin()) - 1;
  Conflict conflict;
  for (const int last : {rejected, rejected - 1}) {
    for (int clue = last; clue >= 0 && clue < position.size() && position.is_clue(clue); clue -= 2) {
      conflict.clues.push_back(clue);
      if (clue == 0 || position.cells[clue - 1] != Position::hidden) break;
    }
  }
  std::ranges::sort(conflict.clues);
  return conflict;
}

/// What the clues alone say of each cell. The two sides of a hidden cell are independent, given that cell.
std::vector<Certainty> certainties_from_clues(const Position& position, const std::vector<LineState>& from_left) {
  const std::vector<LineState> from_right = run_automaton({position.cells.rbegin(), position.cells.rend()});
  std::vector<Certainty> certainties(position.size(), Certainty::either);
  for (int cell = 0; cell < position.size(); ++cell) {
    const auto needs = [&](LineState need) {
      return from_left[cell] == need || from_right[position.size() - 1 - cell] == need;
    };
    if (position.is_clue(cell) || needs(LineState::needs_safe)) certainties[cell] = Certainty::safe;
    if (position.cells[cell] == Position::flagged || needs(LineState::needs_mine)) certainties[cell] = Certainty::mine;
  }
  return certainties;
}

/// Uncertain cells with a 1 between each and the next. Mines and safe cells alternate along it, so it has two
/// layouts, which differ by one mine if its length is odd. A cell with no clue beside it is a chain of length 1.
struct Chain {
  int first = 0;
  int length = 0;

  bool is_odd() const { return length % 2 == 1; }
};

std::vector<Chain> chains_of(const Position& position, const std::vector<Certainty>& certainties) {
  std::vector<Chain> chains;
  for (int cell = 0; cell < position.size(); ++cell) {
    if (certainties[cell] != Certainty::either) continue;
    if (cell == 0 || !position.is_clue(cell - 1)) chains.push_back({cell, 0});
    ++chains.back().length;
  }
  return chains;
}

/// `first_mined` is the chance that the chain's first cell is a mine.
void settle_chain(const Chain& chain, double first_mined, Solution& solution) {
  for (int link = 0; link < chain.length; ++link) {
    const int cell = chain.first + 2 * link;
    solution.probabilities[cell] = link % 2 == 0 ? first_mined : 1 - first_mined;
    if (solution.probabilities[cell] == 0) solution.certainties[cell] = Certainty::safe;
    if (solution.probabilities[cell] == 1) solution.certainties[cell] = Certainty::mine;
  }
}

Solution inconsistent(Conflict conflict) {
  return {.method = Method::automaton, .consistent = false, .conflict = std::move(conflict)};
}

}  // namespace

LineState next_state(LineState state, int cell) {
  using enum LineState;
  if (state == dead) return dead;
  if (cell == Position::flagged) return state == needs_safe ? dead : after_mine;
  if (cell == Position::hidden && state == needs_safe) return after_safe;
  if (cell == Position::hidden) return state == needs_mine ? after_mine : after_either;
  if (state == needs_mine) return dead;
  if (state == after_either && cell == 1) return after_safe;
  const bool follows_mine = state == after_mine || (state == after_either && cell == 2);
  const int lacking = cell - (follows_mine ? 1 : 0);
  if (lacking == 0) return needs_safe;
  return lacking == 1 ? needs_mine : dead;
}

bool accepts(LineState state) { return state != LineState::dead && state != LineState::needs_mine; }

Solution solve_line(const Position& position) {
  const std::vector<LineState> states = run_automaton(position.cells);
  if (!accepts(states.back())) return inconsistent(clues_before_rejection(position, states));

  Solution solution{.method = Method::automaton, .consistent = true};
  solution.certainties = certainties_from_clues(position, states);
  const std::vector<Chain> chains = chains_of(position, solution.certainties);
  const auto odd_chains = std::ranges::count_if(chains, &Chain::is_odd);

  mpz_class layouts = 1;
  double heavy_share = 0.5;
  if (position.mines) {
    // The mines beyond the fewest that the clues allow are one each for so many of the odd chains.
    auto heavy_chains = *position.mines - std::ranges::count(solution.certainties, Certainty::mine);
    for (const Chain& chain : chains) heavy_chains -= chain.length / 2;
    if (heavy_chains < 0 || heavy_chains > odd_chains) return inconsistent({telling_clues(position), true});
    mpz_bin_uiui(layouts.get_mpz_t(), odd_chains, heavy_chains);
    if (odd_chains > 0) heavy_share = static_cast<double>(heavy_chains) / static_cast<double>(odd_chains);
  }
  layouts <<= chains.size() - (position.mines ? odd_chains : 0);
  solution.layouts = layouts.get_str();

  for (const Certainty cell : solution.certainties) solution.probabilities.push_back(cell == Certainty::mine ? 1 : 0);
  for (const Chain& chain : chains) settle_chain(chain, chain.is_odd() ? heavy_share : 0.5, solution);
  return solution;
}

}  // namespace arena::games::minesweeper
