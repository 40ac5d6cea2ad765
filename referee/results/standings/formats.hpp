#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "referee/results/standings/standings.hpp"

namespace arena::referee {

/// `format` is "table", "json", "csv" or "md".
std::string format_standings(const Standings& standings, std::string_view format, bool colour);
std::string standings_json(const Standings& standings);

/// Gives `write` every current record, entrant by entrant, a piece at a time.
void format_episodes(const Game& game, const Store& store, std::string_view format, bool colour,
                     const std::function<void(std::string_view)>& write);

/// One object of `leaderboard --episodes --format json`.
std::string episode_json(const std::string& agent, const std::string& instance, const Record& record);
/// The same, with the log and the actions.
std::string replay_json(const Game& game, const std::string& agent, const std::string& instance, const Record& record);

/// A mean as people read it: "39.21", or "41.1%" for a win rate.
std::string score_text(double score, ScoreKind kind);

}  // namespace arena::referee
