#pragma once

#include <string>
#include <vector>

#include "arena/core/game.hpp"

namespace arena {

/// What one seat did in a match.
struct Hand {
  std::string name;
  std::vector<std::string> actions;
  Outcome outcome;
};

/// All that it takes to draw an episode or to referee it again.
struct Playthrough {
  Instance instance;
  Settings settings;
  /// As the agent sent them: the last may be illegal or no action at all.
  std::vector<std::string> actions;
  Outcome outcome;
  /// As `Match::drawings_for` gave them.
  std::vector<std::string> drawings;
  /// In a match of several seats: whose all the above are, and every seat's hand.
  std::size_t seat = 0;
  std::vector<Hand> hands;
};

/// Referees the actions again. Where they run out before the end, the recorded fault is taken as given.
/// Throws `InputError` if there are actions after the end, or too few of them for the recorded verdict.
Outcome referee_again(const Game& game, const Playthrough& playthrough);

}  // namespace arena
