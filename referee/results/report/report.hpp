#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "referee/results/report/replay_choice.hpp"
#include "referee/results/standings/standings.hpp"

namespace arena::referee {

struct ReportOptions {
  ReplayChoice replays;
  /// The page holds the episodes of the set's first instances, as many as keep within both limits, and those of any
  /// instance that `replays` names. The standings always cover the whole set.
  std::size_t most_instances = 2'000;
  std::size_t most_episodes = 400'000;
};

/// A whole HTML page that needs no network. Throws `InputError` if `options.replays` names something not in the run.
std::string render_report(const Game& game, const Store& store, const Standings& standings,
                          const ReportOptions& options = {});

/// Writes report.html in the run folder, for its owner alone if the set is hidden. Returns its path.
std::filesystem::path save_report(const Store& store, std::string_view page);

}  // namespace arena::referee
