#pragma once

#include <filesystem>
#include <vector>

#include "arena/core/game.hpp"

namespace arena::referee::grading {

/// The files that `arena new` writes for `game`, sorted. Each is a whole agent, and all play alike.
std::vector<std::filesystem::path> starters_of(const Game& game);

/// Without Java's, since a course without Java is not to need a JDK.
std::vector<std::filesystem::path> starters_to_play(const Game& game);

std::filesystem::path starters_folder(const Game& game);

}  // namespace arena::referee::grading
