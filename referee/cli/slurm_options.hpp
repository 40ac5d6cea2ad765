#pragma once

#include <optional>

#include "referee/cli/command.hpp"
#include "referee/runs/cluster/slurm_run.hpp"

namespace arena::referee {

/// What `--slurm` asks for, if it was given. The tasks repeat `command_line`; `arguments` also holds what a file added.
std::optional<SlurmRequest> slurm_request_from(const Command& command, const Arguments& command_line,
                                               const Arguments& arguments, const std::filesystem::path& out);

}  // namespace arena::referee
