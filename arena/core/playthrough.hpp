#pragma once

#include <string>
#include <vector>

#include "arena/core/game.hpp"

namespace arena {

/// All that it takes to draw an episode or to referee it again.
struct Playthrough {
  Instance instance;
  Settings settings;
  /// As the agent sent them: the last may be illegal or no action at all.
  std::vector<std::string> actions;
  Outcome outcome;
};

/// Referees the actions again. Where they run out before the end, the recorded fault is taken as given.
/// Throws `InputError` if there are actions after the end, or too few of them for the recorded verdict.
Outcome referee_again(const Game& game, const Playthrough& playthrough);

}  // namespace arena
