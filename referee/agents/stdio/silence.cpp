#include "referee/agents/stdio/silence.hpp"

#include <fmt/core.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <vector>

#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

std::string first_line(const fs::path& path) {
  std::string line;
  std::ifstream file(path);
  std::getline(file, line);
  return line;
}

std::optional<double> cpu_seconds_of(pid_t program) {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(program, &clock) != 0 || clock_gettime(clock, &time) != 0) return std::nullopt;
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

std::vector<fs::path> threads_of(pid_t program) {
  std::vector<fs::path> threads;
  std::error_code error;
  for (fs::directory_iterator next(fmt::format("/proc/{}/task", program), error), end; !error && next != end;
       next.increment(error)) {
    threads.push_back(next->path());
  }
  return threads;
}

/// A field of a thread's `stat`, numbered as in proc(5); empty if the thread has gone.
std::string stat_field(const fs::path& thread, std::size_t number) {
  const std::string line = first_line(thread / "stat");
  const auto after_name = split(std::string_view(line).substr(line.rfind(')') + 1));
  return number - 3 < after_name.size() ? std::string(after_name[number - 3]) : "";
}

bool is_asleep(const fs::path& thread) { return stat_field(thread, 3) == "S"; }

bool expects_alarm(const fs::path& thread) {
  return (parse_integer(stat_field(thread, 34)).value_or(-1) >> (SIGALRM - 1) & 1) != 0;
}

/// Whether an event loop may have a timer to wait for.
bool holds_timer(const fs::path& thread) {
  std::error_code error;
  for (fs::directory_iterator next(thread / "fd", error), end; !error && next != end; next.increment(error)) {
    if (fs::read_symlink(*next, error) == "anon_inode:[timerfd]" || error) return true;
  }
  return static_cast<bool>(error);
}

bool waits_without_timeout(const fs::path& thread) {
  long call = 0;
  std::array<unsigned long, 4> argument{};
  std::istringstream line(first_line(thread / "syscall"));
  if (!(line >> call >> std::hex >> argument[0] >> argument[1] >> argument[2] >> argument[3])) return false;
  const auto futex_operation = argument[1] & FUTEX_CMD_MASK;
  switch (call) {
    case SYS_read:
    case SYS_readv:
      return argument[0] == STDIN_FILENO;
    case SYS_futex:
      return (futex_operation == FUTEX_WAIT || futex_operation == FUTEX_WAIT_BITSET) && argument[3] == 0;
    case SYS_ppoll:
      return argument[1] == 0 && argument[2] == 0;
    case SYS_epoll_pwait:
#ifdef SYS_epoll_wait
    case SYS_epoll_wait:
#endif
      return static_cast<int>(argument[3]) == -1 && !holds_timer(thread);
#ifdef SYS_pause
    case SYS_pause:
      return true;
#endif
    default:
      return false;
  }
}

}  // namespace

void Silence::look() {
  const auto now = std::chrono::steady_clock::now();
  const std::vector<fs::path> threads = threads_of(program_);
  const bool asleep = !threads.empty() && std::ranges::all_of(threads, is_asleep);
  const bool waiting = asleep && std::ranges::all_of(threads, waits_without_timeout) && !expects_alarm(threads.front());
  const std::optional<double> cpu = cpu_seconds_of(program_);
  if (!cpu) return;
  if (cpu_at_first_) {
    // If we were kept from looking, it may have been kept from running.
    if (asleep)
      asleep_ += std::min<std::chrono::steady_clock::duration>(now - last_look_, std::chrono::milliseconds(100));
    // Threads are read one by one. That none ran since the last look makes the readings one moment's.
    stuck_ = waiting && *cpu == cpu_now_;
  } else {
    cpu_at_first_ = cpu;
  }
  cpu_now_ = *cpu;
  last_look_ = now;
}

}  // namespace arena::referee
