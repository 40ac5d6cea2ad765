#include "referee/sandbox/client/turns.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <csignal>
#include <ctime>
#include <utility>

#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {

void Turns::follow(pid_t job) {
  job_ = job;
  if (move_seconds_ == 0) return;
  if (clockid_t clock{}; ::clock_getcpuclockid(job, &clock) == 0) clock_ = clock;
  board_.move_deadline = deadline_ = start_up_seconds + move_seconds_;
}

void Turns::begin_episode() {
  if (const std::optional<double> used = cpu_seconds())
    board_.move_deadline = deadline_ = *used + start_up_seconds + move_seconds_;
}

void Turns::hold() {
  if (board_.ended || std::exchange(is_held_, true)) return;
  ++board_.holds;
  // To the group, since an unconfined job may have children.
  ::kill(-job_, SIGSTOP);
  stop_each_thread();
}

void Turns::release() {
  if (!std::exchange(is_held_, false)) return;
  if (!board_.ended) ::kill(-job_, SIGCONT);
  ++board_.holds;
}

/// The kernel gives a process's signal to one thread. Until that gets a core, or leaves a wait that no signal breaks,
/// the others would run on.
void Turns::stop_each_thread() {
  const auto folder = [&] { return fmt::format("/proc/{}/task", job_); };
  if (!threads_) threads_.reset(::open(folder().c_str(), O_PATH | O_CLOEXEC));
  constexpr nlink_t links_with_one_thread = 3;
  if (struct stat status{}; ::fstat(threads_.get(), &status) == 0 && status.st_nlink == links_with_one_thread) return;
  std::error_code gone;
  for (fs::directory_iterator next(folder(), gone), end; !gone && next != end; next.increment(gone)) {
    if (const auto thread = parse_integer(next->path().filename().native()))
      ::syscall(SYS_tgkill, job_, static_cast<pid_t>(*thread), SIGSTOP);
  }
}

void Turns::begin_move() {
  if (const std::optional<double> used = cpu_seconds()) board_.move_deadline = deadline_ = *used + move_seconds_;
}

void Turns::continue_move() { board_.move_deadline = deadline_; }

bool Turns::end_move() {
  const std::optional<double> used = cpu_seconds();
  // The warden judges the last move of a job that has ended.
  if (!used) return true;
  board_.move_deadline = host::no_deadline;
  return *used <= deadline_;
}

std::optional<double> Turns::cpu_seconds() const {
  timespec time{};
  if (!clock_ || ::clock_gettime(*clock_, &time) != 0 || board_.ended) return std::nullopt;
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

}  // namespace arena::referee
