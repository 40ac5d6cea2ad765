#pragma once

#include <span>
#include <string>
#include <vector>

#include "referee/runs/store/pairing.hpp"

namespace arena::referee {

/// What came of a pairing.
struct PairingScore {
  /// For each of its players, the sum of its scores.
  std::vector<double> points;
  /// Those that count.
  std::size_t matches = 0;
};

/// Throws `InputError` if so many entrants cannot be paired in this way.
void check_plan(const PairingPlan& plan, std::size_t entrants);

/// The round after `earlier`, all of which are complete, with a score each; empty if the tournament is over.
/// Only a gauntlet and a knockout depend on the order of `names`.
std::vector<Pairing> next_round(const PairingPlan& plan, const std::vector<std::string>& names,
                                std::span<const Pairing> earlier, std::span<const PairingScore> scores);

/// Whether no round can follow this one.
bool is_last_round(const PairingPlan& plan, std::size_t entrants, std::span<const Pairing> round);

/// The player with the most points, or of several the first entrant.
std::size_t winner_of(const Pairing& pairing, const PairingScore& score);

}  // namespace arena::referee
