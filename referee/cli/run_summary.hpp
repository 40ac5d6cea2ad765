#pragma once

#include <string>

#include "referee/cli/command.hpp"
#include "referee/results/report/report.hpp"

namespace arena::referee {

/// The command that shows one episode.
std::string replay_command_line(const std::filesystem::path& folder, const std::string& agent,
                                const std::string& instance);

/// Prints the standings on stdout, and on stderr what was skipped and why the first few entrants failed.
/// Unless the folder is a shard, writes its report and says where.
/// Returns `exit_referee_error` if the standings lack an episode through our own fault.
ExitStatus print_run_summary(const Game& game, const Store& store, const std::string& format,
                             const ReportOptions& report = {});

}  // namespace arena::referee
