// From what the rules say of each seat to who beat whom.
#pragma once

#include <functional>
#include <vector>

#include "arena/core/playthrough.hpp"

namespace arena {

/// 1 for a win, 0.5 for a draw and 0 for a loss. A fault loses to all but another fault.
double points_against(const Outcome& own, const Outcome& rival);

/// Turns the `Match::outcome_of` of several seats into what records hold. A score becomes the seat's mean points
/// against its rivals, or 0 for a fault, and only an outright win is `solved`.
void rank_outcomes(std::vector<Hand>& hands);

/// Plays the hands of a match of several seats, each ending in its recorded fault if it has one. For the viewing seat
/// it takes the playthrough's own actions and outcome, which may stop early. Returns whether every action was played.
bool play_again(Match& match, const Playthrough& playthrough, const std::function<void()>& after_each_turn = {});

}  // namespace arena
