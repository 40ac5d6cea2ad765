#pragma once

#include "referee/agents/entry/game_materials.hpp"

namespace arena::referee::grading {

/// The game's starters, without those that would play like another but start more slowly.
std::vector<std::filesystem::path> starters_to_play(const Game& game);

}  // namespace arena::referee::grading
