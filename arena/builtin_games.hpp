#pragma once

#include "arena/core/registry.hpp"

namespace arena {

/// Every game that a folder of arena/ registers with `arena_add_game`.
GameRegistry builtin_games();

}  // namespace arena
