#pragma once

#include <vector>

#include "referee/runs/store/store.hpp"
#include "referee/runs/tournament/pairings.hpp"

namespace arena::referee {

/// One for each of the store's pairings.
std::vector<PairingScore> pairing_scores(const Store& store);

/// Adds each round that the records so far decide. Returns whether it added any. It does nothing in a game of one seat.
bool pair_next_rounds(Store& store);

/// The store's pairings that have the highest round.
std::span<const Pairing> latest_round(const Store& store);

}  // namespace arena::referee
