// One episode of a game's check, played by no agent.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "arena/core/game.hpp"
#include "referee/apps/check/junk.hpp"

namespace arena::referee {

struct Script {
  /// A `picky` script is random, but shuns some of the actions throughout. Where one action ends the game, even chances
  /// would never come to a long one.
  enum class Style { random, picky, first, last };

  const Instance* instance = nullptr;
  Settings settings;
  Style style = Style::random;
  std::size_t seed = 0;
  /// In this turn the first seat to move sends `junk`, or else fails.
  std::size_t odd_turn = SIZE_MAX;
  std::optional<std::string> junk;

  std::string in_words() const;
};

/// All that the rules said in one episode.
struct Transcript {
  /// Each with the author's function that said it.
  std::vector<std::pair<std::string_view, std::string>> said;
  std::size_t turns = 0;
  std::vector<Outcome> outcomes;
  /// What was listed in `odd_turn`.
  Json odd_actions;
  /// The listed actions that the sampler took, each with its turn.
  std::vector<std::pair<std::size_t, Json>> samples;
};

Transcript play_script(const Game& game, const Script& script, ShapeSampler* sampler = nullptr);

}  // namespace arena::referee
