#pragma once

#include "referee/results/report/episode_grid.hpp"

namespace arena::referee {

/// The log as the browser's player takes it: [{step, text, cut}].
JsonText log_data(const Record& record);

/// An episode as the player takes it: {scene, log_steps}, or {actions, actionCount, log_steps} where the game draws
/// none.
JsonText replay_data(const Game& game, const Playthrough& playthrough, const Record& record);

/// Writes the chosen replays into `page`, as the elements "replay-N", where N is the cell's index.
/// Returns what the page needs in order to say which they are. Throws `InputError` if a pattern matches nothing.
JsonText add_replays(Page& page, const Game& game, const Store& store, const EpisodeGrid& grid,
                     const ReplayChoice& choice);

}  // namespace arena::referee
