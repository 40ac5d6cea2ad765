#include "referee/runs/cluster/slurm.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "arena/core/errors.hpp"
#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee {
namespace {

constexpr int command_not_found = 127;

struct Answer {
  int status = 0;
  /// stdout and stderr.
  std::string text;
};

Answer ask(const std::vector<std::string>& words) {
  FILE* pipe = ::popen((shell_command(words) + " 2>&1 </dev/null").c_str(), "re");
  if (pipe == nullptr) throw_system_error("cannot start " + words.front());
  Answer answer;
  std::array<char, 4096> buffer;
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), pipe))
    answer.text.append(buffer.data(), count);
  const int status = ::pclose(pipe);
  answer.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  if (answer.status == command_not_found) {
    throw InputError(words.front() +
                     " was not found: --slurm needs a machine that can submit Slurm jobs. Any other scheduler can use "
                     "--shard and 'arena merge'");
  }
  return answer;
}

}  // namespace

std::string submit_job(const std::filesystem::path& script, const std::vector<std::string>& options) {
  std::vector<std::string> words = {"sbatch", "--parsable"};
  words.insert(words.end(), options.begin(), options.end());
  words.push_back(script);
  const Answer answer = ask(words);
  for (const std::string_view line : split(answer.text, "\n")) {
    if (answer.status == 0 && parse_integer(id_of(std::string(line)))) return std::string(trim(line));
  }
  throw InputError("sbatch refused the job: " + std::string(trim(answer.text)));
}

std::string id_of(const std::string& job) { return job.substr(0, job.find(';')); }

std::string cluster_of(const std::string& job) { return job.substr(std::min(job.size(), id_of(job).size() + 1)); }

std::optional<std::size_t> tasks_in_queue(const std::vector<std::string>& jobs) {
  const std::vector<std::string> job_ids = mapped(jobs, id_of);
  std::vector<std::string> words = {"squeue", "--noheader", "--array", "--format=%F", "--jobs=" + join(job_ids, ",")};
  if (const std::string cluster = cluster_of(jobs.front()); !cluster.empty()) words.push_back("--clusters=" + cluster);
  const Answer answer = ask(words);
  // Slurm forgets a job a few minutes after its end.
  if (answer.status != 0)
    return answer.text.find("Invalid job id") != std::string::npos ? std::optional<std::size_t>(0) : std::nullopt;
  return std::ranges::count_if(split(answer.text),
                               [&](std::string_view id) { return std::ranges::count(job_ids, id) > 0; });
}

}  // namespace arena::referee
