#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/core/playthrough.hpp"
#include "arena/minesweeper/counting/problem.hpp"
#include "arena/minesweeper/rules/minefield.hpp"
#include "arena/minesweeper/solver/position.hpp"

namespace arena::games::minesweeper {

/// What a reveal was, judged by what the agent saw when it sent the action.
enum class Judgement {
  /// The first reveal, where the rules protect it.
  free,
  /// The cell was certainly safe.
  certain,
  /// No cell was safe, and this one was at least 90% as likely to be as the best.
  fair_guess,
  /// One of two cells that nothing revealed later could have told apart.
  coin_toss,
  /// A fair guess among cells that nothing elsewhere could have told of.
  pocket_guess,
  /// No cell was safe, but another was much safer.
  rash_guess,
  /// Another cell was certainly safe.
  needless_guess,
  /// The cell was certainly a mine.
  known_mine,
  /// The position was too hard to count.
  unjudged,
};

/// Whether the agent took a chance, as far as can be told.
bool is_guess(Judgement judgement);
bool is_mistake(Judgement judgement);

struct Reveal {
  int cell = 0;
  Judgement judgement = Judgement::unjudged;
  /// The chance of a mine.
  double risk = 0;
  /// For a guess, the hidden cell with the least risk, and that risk.
  int safest_cell = 0;
  double least_risk = 0;
};

struct Step {
  /// How many of the field's open cells were open before this step.
  std::size_t open_before = 0;
  /// Without the cells that were open already.
  std::vector<Reveal> reveals;
  std::vector<int> flags;
  std::string note;
};

/// An episode, move by move.
struct Review {
  /// As the episode left it.
  Minefield field;
  /// One for each action.
  std::vector<Step> steps;
};

Review review_episode(const Playthrough& playthrough);

/// What the agent saw when it chose `step`.
Position position_before(const Review& review, const Step& step);

/// By cell, the chance of a mine in a consistent position. Empty if it is too hard to count.
std::optional<std::vector<double>> count_risks(const Position& position, counting::Budget& budget);
/// The same, within the budget that a review has for one position.
std::optional<std::vector<double>> risks_in(const Position& position);

}  // namespace arena::games::minesweeper
