#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace arena::referee {

/// Submits a script, and returns the job's id. Throws `InputError` with sbatch's own words if it is refused.
std::string submit_job(const std::filesystem::path& script, const std::vector<std::string>& options);

/// How many of these jobs' tasks are waiting or running; empty if Slurm does not answer.
std::optional<std::size_t> tasks_in_queue(const std::vector<std::string>& job_ids);

}  // namespace arena::referee
