#include "referee/sandbox/host/usage.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <string_view>

#include "referee/sandbox/host/proc_files.hpp"

namespace arena::host {
namespace {

/// Page tables count, since a process can make gigabytes of them with no page of its own.
std::size_t memory_bytes_in(const ShortText& status) {
  return 1024 * (value_of(status, "\nVmRSS:") + value_of(status, "\nVmSwap:") + value_of(status, "\nVmPTE:"));
}

double seconds_on(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

/// Calls `visit` with each child of `process`.
template <class Visit>
void for_each_child(pid_t process, Visit visit) {
  if (::access("/proc/thread-self/children", F_OK) != 0) {
    // gVisor keeps no such list, so each process is asked for its parent.
    sum_over_entries(Descriptor(::open("/proc", O_DIRECTORY | O_CLOEXEC)), [&](const char* name) {
      const auto other = static_cast<pid_t>(field_of(name, 0));
      if (other > 0 && value_of(read_start(open_proc_entry(other, "status")), "\nPPid:") == process) visit(other);
      return 0;
    });
    return;
  }
  std::array<char, 32> list_name{};
  std::snprintf(list_name.data(), list_name.size(), "task/%d/children", process);
  const ShortText list = read_start(open_proc_entry(process, list_name.data()));
  // A number with no space after it was cut short.
  for (const char* next = list.data(); std::strchr(next, ' ') != nullptr; next = std::strchr(next, ' ') + 1) {
    if (const auto child = static_cast<pid_t>(field_of(next, 0)); child > 0) visit(child);
  }
}

/// Calls `visit` with each thread of `process`.
template <class Visit>
void for_each_thread(pid_t process, Visit visit) {
  const auto list_through = [&](pid_t thread) {
    return 0 < sum_over_entries(open_proc_entry(thread, "task"),
                                [&](const char* name) { return visit(static_cast<pid_t>(field_of(name, 0))), 1; });
  };
  if (list_through(process) || value_of(read_start(open_proc_entry(process, "status")), "\nThreads:") < 2) return;
  // gVisor lists them only through one that lives. Its ids are few and are given out in turn, so they can be tried.
  constexpr pid_t most_ids = 1 << 16;
  for (pid_t step = 0; step < most_ids - 1; ++step) {
    const pid_t other = (process + step) % most_ids + 1;
    if (::syscall(SYS_tgkill, process, other, 0) == 0 && list_through(other)) return;
  }
}

}  // namespace

double monotonic_seconds() { return seconds_on(CLOCK_MONOTONIC); }

ProcessStatus status_of(pid_t process) {
  const ShortText text = read_start(open_proc_entry(process, "status"));
  ProcessStatus status{.threads = static_cast<long>(value_of(text, "\nThreads:")),
                       .memory_bytes = memory_bytes_in(text),
                       .living_thread = process};
  if (status.memory_bytes > 0 || status.threads < 2) return status;
  // Its first thread has exited, and only the others know of its memory.
  for_each_thread(process, [&](pid_t thread) {
    if (status.memory_bytes > 0) return;
    status.living_thread = thread;
    status.memory_bytes = memory_bytes_in(read_start(open_proc_entry(thread, "status")));
  });
  return status;
}

double cpu_seconds_of(pid_t process) {
  clockid_t clock{};
  return ::clock_getcpuclockid(process, &clock) == 0 ? seconds_on(clock) : 0;
}

Activity activity_of_thread(pid_t thread) {
  const ShortText text = read_start(open_proc_entry(thread, "status"));
  constexpr std::string_view key = "\nState:\t";
  const char* line = std::strstr(text.data(), key.data());  // NOLINT(bugprone-suspicious-stringview-data-usage)
  const char state = line != nullptr ? line[key.size()] : 'S';
  if (state == 'R') return Activity::runnable;
  return state == 'T' || state == 't' || state == 'D' ? Activity::held : Activity::asleep;
}

pid_t runnable_thread_of(pid_t process) {
  pid_t found = 0;
  for_each_thread(process, [&](pid_t thread) {
    if (found == 0 && activity_of_thread(thread) == Activity::runnable) found = thread;
  });
  return found;
}

Activity activity_of(pid_t process) {
  Activity busiest = Activity::asleep;
  for_each_thread(process, [&](pid_t thread) {
    if (busiest != Activity::runnable) busiest = std::max(busiest, activity_of_thread(thread));
  });
  return busiest;
}

std::optional<Activity> activity_below(pid_t process) {
  std::optional<Activity> busiest;
  for_each_child(process, [&](pid_t child) {
    busiest = std::max({busiest, std::optional(activity_of(child)), activity_below(child)});
  });
  return busiest;
}

std::size_t most_memory_below(pid_t process) {
  std::size_t most = 0;
  for_each_child(
      process, [&](pid_t child) { most = std::max({most, status_of(child).memory_bytes, most_memory_below(child)}); });
  return most;
}

void kill_children() {
  for_each_child(::getpid(), [](pid_t child) { ::kill(child, SIGKILL); });
}

}  // namespace arena::host
