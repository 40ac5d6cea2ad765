#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace arena::referee {

/// Submits a script, and returns the job's id. Throws `InputError` with sbatch's own words if it is refused.
std::string submit_job(const std::filesystem::path& script, const std::vector<std::string>& options);

/// How many of these jobs' tasks are waiting or running; empty if Slurm does not answer.
std::optional<std::size_t> tasks_in_queue(const std::vector<std::string>& jobs);

/// A job is named as sbatch prints it: "ID", or under `--clusters` "ID;CLUSTER".
std::string id_of(const std::string& job);
std::string cluster_of(const std::string& job);

}  // namespace arena::referee
