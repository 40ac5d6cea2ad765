// What comes with a game for those who write its agents: from the installation, and from the folder of a game from
// outside.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/core/game.hpp"
#include "referee/agents/build/submission.hpp"

namespace arena::referee {

/// The agents that come with `game`, by name.
std::map<std::string, std::filesystem::path> bundled_agent_files(const Game& game);

/// The bundled agent that takes the other seats when nobody is named: `random`, or else the first.
std::string sparring_partner(const Game& game);

/// Its starters, sorted by name. A game's own takes the place of Arena's of that name.
std::vector<std::filesystem::path> starters_of(const Game& game);
std::optional<std::filesystem::path> starter_of(const Game& game, const std::string& file_name);

/// Its rules for students, in Markdown.
std::optional<std::filesystem::path> rules_page_of(const Game& game);

/// A whole handout may be handed in. Its copy of a game from outside, and of that game's own starters, is not the work.
Submission without_handed_out(Submission submission, const Game& game);

}  // namespace arena::referee
