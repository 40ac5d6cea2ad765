#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "referee/results/standings/standings.hpp"

namespace arena::referee {

/// `format` is "table", "json", "csv" or "md".
std::string format_standings(const Standings& standings, std::string_view format, bool colour);
std::string standings_json(const Standings& standings);

/// Gives `write` every current record, entrant by entrant or match by match, a piece at a time.
void format_episodes(const Game& game, const Store& store, std::string_view format, bool colour,
                     const std::function<void(std::string_view)>& write);

/// Who sat where in a match of several seats, and which of them is meant.
struct Seating {
  std::vector<std::string> players;
  std::size_t seat = 0;
};

/// One object of `leaderboard --episodes --format json`.
std::string episode_json(const std::string& agent, const std::string& instance, const Record& record,
                         const Seating& seating = {});
/// The same, with the log and the actions.
std::string replay_json(const Game& game, const std::string& agent, const std::string& instance, const Record& record,
                        const Seating& seating = {});

/// A mean as people read it: "39.21", or "41.1%" for a win rate.
std::string score_text(double score, ScoreKind kind);

}  // namespace arena::referee
