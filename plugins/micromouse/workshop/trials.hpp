#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "../champion/wall_model.hpp"
#include "collection.hpp"

namespace arena::micromouse::workshop {

/// Of the champion's constants, by name.
using Values = std::map<std::string, double>;

/// Plays the champion by the game's own rules, each maze with a wall model that was fitted to the other folds.
class Trials {
 public:
  /// Throws `InputError` unless every fold has a maze.
  Trials(const Collection& collection, std::uint64_t seed);

  double score(const Specimen& specimen, int view, bool goal_hidden, const Values& constants) const;

  /// Each round takes a maze, nudges the constants at random, plays with that nudge and with its opposite, and moves
  /// them towards the better of the two (SPSA). With the goal hidden it tunes the search for it, and otherwise the
  /// rest.
  Values tuned(const Collection& mazes, bool goal_hidden, Values constants, int rounds) const;

 private:
  std::uint64_t seed_;
  std::vector<champion::WallModel> models_;
};

}  // namespace arena::micromouse::workshop
