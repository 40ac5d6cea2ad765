#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "referee/runs/tournament/tournament.hpp"

namespace arena::referee {

/// One tournament of a command, and its run folder relative to the command's `--out`.
struct Leg {
  const Tournament* tournament = nullptr;
  std::filesystem::path folder;
};

struct SlurmRequest {
  /// Shared by all the nodes.
  std::filesystem::path out;
  std::size_t tasks = 1;
  /// The arguments of `arena` that play the legs. Each task adds `--shard` and `--out`.
  std::vector<std::string> arguments;
  std::vector<std::string> sbatch_options;
  bool wait = true;
};

enum class SlurmResult { complete, submitted, incomplete };

/// Makes this process build agents into `out`, where the tasks will find them, and has all agree on the software.
/// Call it before starting any thread.
void share_build_cache(const std::filesystem::path& out);

/// Submits a task for each shard that lacks episodes and a job that merges them, and waits for them if asked to.
/// Jobs of an earlier call that are still in the queue are waited for, not submitted again.
SlurmResult play_on_slurm(const std::vector<Leg>& legs, const SlurmRequest& request);

/// In a Slurm task, tells the process that submitted it how far it has come. It writes at most once in a few seconds.
void publish_progress(const std::filesystem::path& out, std::size_t done, std::size_t total);

}  // namespace arena::referee
