#pragma once

#include <string>

#include "referee/cli/command.hpp"
#include "referee/standings/standings.hpp"

namespace arena::referee {

/// The command that shows one episode.
std::string replay_command_line(const std::filesystem::path& folder, const std::string& agent,
                                const std::string& instance);

/// Prints the standings on stdout, and on stderr what was skipped and why the first few entrants failed.
/// Returns `exit_referee_error` if the standings lack an episode through our own fault.
ExitStatus print_run_summary(const Game& game, const Store& store, const std::string& format);

}  // namespace arena::referee
