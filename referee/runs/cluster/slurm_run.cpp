#include "referee/runs/cluster/slurm_run.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/software.hpp"
#include "referee/agents/entry/prepare.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/runs/cluster/shards.hpp"
#include "referee/runs/cluster/slurm.hpp"
#include "referee/runs/tournament/progress_bar.hpp"
#include "referee/runs/tournament/rounds.hpp"

namespace arena::referee {
namespace {

using namespace std::chrono_literals;

fs::path cache_in(const fs::path& out) { return fs::absolute(out) / "slurm/cache"; }

std::string read_or_nothing(const fs::path& file) {
  try {
    return read_file(file, 1);
  } catch (const InputError&) {
    return "";
  }
}

class SlurmRun {
 public:
  SlurmRun(const std::vector<Leg>& legs, const SlurmRequest& request)
      : legs_(legs), request_(request), out_(fs::absolute(request.out)) {}

  SlurmResult play() {
    const std::string earlier = read_or_nothing(own("jobs"));
    for (const std::string_view id : split(earlier)) job_ids_.emplace_back(id);
    if (!job_ids_.empty() && tasks_in_queue(job_ids_).value_or(1) > 0) {
      print_note(fmt::format("the Slurm jobs {} of an earlier call are still in the queue", join(job_ids_, " and ")));
      if (!request_.wait) return SlurmResult::submitted;
      wait();
    }
    gather(true);
    if (incomplete_shards(missing_).empty()) return SlurmResult::complete;
    submit();
    if (!request_.wait) return SlurmResult::submitted;
    wait();
    gather(false);
    if (incomplete_shards(missing_).empty()) return SlurmResult::complete;
    print_warning(
        fmt::format("these shards did not finish: {}. Their logs are in {}; the same command submits only them",
                    incomplete_shards(missing_), (request_.out / "slurm").string()));
    return SlurmResult::incomplete;
  }

 private:
  fs::path own(const std::string& name) const { return out_ / "slurm" / name; }
  std::string shard_folder(const std::string& index) const { return fmt::format("{}-of-{}", index, request_.tasks); }
  fs::path shard_path(std::size_t index) const { return out_ / "shards" / shard_folder(std::to_string(index)); }

  /// Completeness is judged from the records, since Slurm may keep no accounts.
  void gather(bool first) {
    missing_.assign(request_.tasks, 0);
    for (const Leg& leg : legs_) {
      Tournament tournament = *leg.tournament;
      tournament.fresh = tournament.fresh && first;
      if (tournament.fresh) fs::remove_all(out_ / "shards");
      Store store(out_ / leg.folder, Store::Access::write);
      begin_tournament(tournament, store);
      const std::vector<std::size_t> before = missing_by_shard(store, request_.tasks);
      for (std::size_t index = 1; index <= request_.tasks; ++index) {
        if (before[index - 1] == 0 || !Store::exists(shard_path(index) / leg.folder)) continue;
        const Store shard(shard_path(index) / leg.folder, Store::Access::read);
        if (shard.current() && !tournament_difference(store, shard)) store.merge(shard);
      }
      store.forget_stale_failures(enrolled(tournament, store));
      pair_next_rounds(store);
      std::ranges::transform(missing_by_shard(store, request_.tasks), missing_, missing_.begin(), std::plus());
    }
  }

  fs::path write_script(const std::string& name, const std::string& command) const {
    write_file(
        own(name),
        fmt::format("#!/bin/sh\nexport XDG_CACHE_HOME={} {}={}\ncd {} || exit\nexec {} {}\n",
                    shell_quoted(cache_in(out_).string()), software_variable,
                    shell_quoted(environment_variable(software_variable)), shell_quoted(fs::current_path().string()),
                    shell_quoted(Installation::current().program().string()), command),
        0777);
    return own(name);
  }

  /// Ours come last where they must win, and first where the user's may.
  std::vector<std::string> options(const std::string& name, const std::string& log, const std::string& fixed) const {
    std::vector<std::string> all = {"--job-name=" + name, "--chdir=" + own("").string(), "--output=" + log};
    all.insert(all.end(), request_.sbatch_options.begin(), request_.sbatch_options.end());
    all.push_back(fixed);
    return all;
  }

  void submit() {
    std::vector<std::string> indices;
    std::vector<std::string> merge = {"merge", "--out", out_};
    for (std::size_t index = 1; index <= request_.tasks; ++index) {
      std::error_code ignored;
      fs::remove(shard_path(index) / "progress", ignored);
      if (missing_[index - 1] == 0) continue;
      indices.push_back(std::to_string(index));
      merge.push_back(shard_path(index));
    }
    // Slurm does not always hold a task to its cores, so it is told how many it has.
    const bool jobs_given =
        std::ranges::any_of(request_.arguments, [](const std::string& word) { return word.starts_with("--jobs="); });
    const std::string index = "\"$SLURM_ARRAY_TASK_ID\"";
    const std::string task = fmt::format("{} --shard {}/{} --out {}/{}{}", shell_command(request_.arguments), index,
                                         request_.tasks, shell_quoted((out_ / "shards").string()), shard_folder(index),
                                         jobs_given ? "" : " --jobs \"${SLURM_CPUS_PER_TASK:-1}\"");
    job_ids_ = {
        submit_job(write_script("task.sh", task), options("arena", "task-%a.log", "--array=" + join(indices, ",")))};
    write_file(own("jobs"), job_ids_[0] + "\n");
    std::vector<std::string> after = options("arena-merge", "merge.log", "--dependency=afterany:" + id_of(job_ids_[0]));
    // Of several clusters Slurm has chosen one, and a job can wait only for another that is there.
    if (const std::string cluster = cluster_of(job_ids_[0]); !cluster.empty()) after.push_back("--clusters=" + cluster);
    job_ids_.push_back(submit_job(write_script("merge.sh", shell_command(merge)), after));
    write_file(own("jobs"), join(job_ids_, " ") + "\n");
    print_note(fmt::format(
        "submitted {} as Slurm job {}, and their merge as job {}. If you leave, the same command picks them up",
        counted(indices.size(), "task"), id_of(job_ids_[0]), id_of(job_ids_[1])));
  }

  /// In hundredths of a task.
  std::size_t progress_of_running_tasks() const {
    std::size_t hundredths = 0;
    for (std::size_t index = 1; index <= request_.tasks; ++index) {
      const bool submitted = missing_.empty() || missing_[index - 1] > 0;
      hundredths += submitted ? parse_integer(trim(read_or_nothing(shard_path(index) / "progress"))).value_or(0) : 100;
    }
    return hundredths;
  }

  void wait() const {
    constexpr int most_unanswered = 30;
    ProgressBar bar("");
    std::optional<std::size_t> last_told;
    int unanswered = 0;
    // Asking the controller is not free on a large cluster, so the pauses grow.
    for (std::chrono::milliseconds pause = 500ms;; pause = std::min<std::chrono::milliseconds>(pause * 11 / 10, 15s)) {
      const std::optional<std::size_t> queued = tasks_in_queue(job_ids_);
      if (queued == 0U) return;
      unanswered = queued ? 0 : unanswered + 1;
      if (unanswered > most_unanswered)
        throw std::runtime_error("squeue does not answer; the same command picks the jobs up again");
      bar.update(progress_of_running_tasks(), 100 * request_.tasks);
      if (queued && queued != last_told && ::isatty(STDERR_FILENO) == 0)
        print_note(counted(*queued, "Slurm task") + " waiting or running");
      last_told = queued;
      std::this_thread::sleep_for(pause);
    }
  }

  const std::vector<Leg>& legs_;
  const SlurmRequest& request_;
  fs::path out_;
  std::vector<std::string> job_ids_;
  std::vector<std::size_t> missing_;
};

}  // namespace

void share_build_cache(const fs::path& out) {
  make_private_folder(out);
  make_folder(cache_in(out));
  ::setenv("XDG_CACHE_HOME", cache_in(out).c_str(), 1);
  ::setenv(software_variable, software_of_this_machine().c_str(), 0);
}

SlurmResult play_on_slurm(const std::vector<Leg>& legs, const SlurmRequest& request) {
  return SlurmRun(legs, request).play();
}

void publish_progress(const fs::path& out, std::size_t done, std::size_t total) {
  if (std::getenv("SLURM_ARRAY_TASK_ID") == nullptr) return;
  std::error_code absent;
  const auto written = fs::last_write_time(out / "progress", absent);
  if (!absent && done < total && fs::file_time_type::clock::now() - written < 3s) return;
  write_file(out / "progress", fmt::format("{}\n", total > 0 ? 100 * done / total : 100));
}

}  // namespace arena::referee
