#include "referee/sandbox/host/usage.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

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

}  // namespace

double monotonic_seconds() { return seconds_on(CLOCK_MONOTONIC); }

ProcessStatus status_of(pid_t process) {
  const ShortText text = read_start(open_proc_entry(process, "status"));
  ProcessStatus status{.threads = static_cast<long>(value_of(text, "\nThreads:")),
                       .memory_bytes = memory_bytes_in(text),
                       .living_thread = process};
  if (status.memory_bytes > 0 || status.threads < 2) return status;
  // Its first thread has exited, and only the others know of its memory.
  sum_over_entries(open_proc_entry(process, "task"), [&](const char* thread) {
    if (status.memory_bytes > 0) return 0;
    status.living_thread = static_cast<pid_t>(field_of(thread, 0));
    status.memory_bytes = memory_bytes_in(read_start(open_proc_entry(status.living_thread, "status")));
    return 0;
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

Activity activity_of(pid_t process) {
  Activity busiest = Activity::asleep;
  sum_over_entries(open_proc_entry(process, "task"), [&](const char* thread) {
    if (busiest == Activity::runnable) return 0;
    busiest = std::max(busiest, activity_of_thread(static_cast<pid_t>(field_of(thread, 0))));
    return 0;
  });
  return busiest;
}

std::optional<Activity> activity_below(pid_t process) {
  std::array<char, 32> list_name{};
  std::snprintf(list_name.data(), list_name.size(), "task/%d/children", process);
  const ShortText list = read_start(open_proc_entry(process, list_name.data()));
  std::optional<Activity> busiest;
  for (const char* next = list.data(); std::strchr(next, ' ') != nullptr; next = std::strchr(next, ' ') + 1) {
    const auto child = static_cast<pid_t>(field_of(next, 0));
    busiest = std::max({busiest, std::optional(activity_of(child)), activity_below(child)});
  }
  return busiest;
}

void kill_children() {
  const ShortText list = read_start(Descriptor(::open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC)));
  // A number with no space after it was cut short.
  for (const char* next = list.data(); std::strchr(next, ' ') != nullptr; next = std::strchr(next, ' ') + 1) {
    if (const auto child = static_cast<pid_t>(field_of(next, 0)); child > 0) ::kill(child, SIGKILL);
  }
}

}  // namespace arena::host
