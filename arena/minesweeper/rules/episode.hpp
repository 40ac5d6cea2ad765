#pragma once

#include <memory>

#include "arena/core/episode.hpp"
#include "arena/minesweeper/rules/deal.hpp"

namespace arena::games::minesweeper {

/// A fixed board that its start cell clears is won from the beginning.
std::unique_ptr<Episode> start_episode(const Deal& deal, FirstClick rule);

}  // namespace arena::games::minesweeper
