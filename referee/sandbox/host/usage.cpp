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

#include "referee/base/system/descriptor.hpp"

namespace arena::host {
namespace {

using referee::Descriptor;
using ShortText = std::array<char, 4096>;

Descriptor open_proc_entry(pid_t process, const char* entry) {
  std::array<char, 64> path{};
  std::snprintf(path.data(), path.size(), "/proc/%d/%s", process, entry);
  return Descriptor(::open(path.data(), O_RDONLY | O_CLOEXEC));
}

ShortText read_start(const Descriptor& file) {
  ShortText text{};
  [[maybe_unused]] const ssize_t count = ::read(file.get(), text.data(), text.size() - 1);
  return text;
}

/// The number that follows `spaces` spaces.
long long field_of(const char* text, int spaces) {
  for (; spaces > 0 && *text != '\0'; ++text) spaces -= *text == ' ' ? 1 : 0;
  return std::strtoll(text, nullptr, 10);
}

long long value_of(const ShortText& status, std::string_view key) {
  const std::size_t at = std::string_view(status.data()).find(key);
  return at == std::string_view::npos ? 0 : field_of(&status[at + key.size()], 0);
}

/// Page tables count, since a process can make gigabytes of them with no page of its own.
std::size_t memory_bytes_in(const ShortText& status) {
  return 1024 * (value_of(status, "\nVmRSS:") + value_of(status, "\nVmSwap:") + value_of(status, "\nVmPTE:"));
}

double seconds_on(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

template <class Measure>
std::size_t sum_over_entries(const Descriptor& folder, Measure measure) {
  alignas(dirent64) std::array<char, 2048> entries;
  std::size_t sum = 0;
  for (ssize_t size = 0; (size = ::getdents64(folder.get(), entries.data(), entries.size())) > 0;) {
    for (ssize_t offset = 0; offset < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&entries[offset]);
      offset += entry->d_reclen;
      if (const std::string_view name = entry->d_name; name != "." && name != "..") sum += measure(entry->d_name);
    }
  }
  return sum;
}

std::size_t folder_bytes(const Descriptor& folder, int depth) {
  constexpr int deepest = 24;
  constexpr std::size_t block = 4096;
  if (depth > deepest) return std::size_t{1} << 40;
  return sum_over_entries(folder, [&](const char* name) -> std::size_t {
    struct stat status{};
    if (::fstatat(folder.get(), name, &status, AT_SYMLINK_NOFOLLOW) != 0) return 0;
    if (!S_ISDIR(status.st_mode)) return std::max<std::size_t>(block, status.st_size);
    return block + folder_bytes(Descriptor(::openat(folder.get(), name, O_DIRECTORY | O_NOFOLLOW)), depth + 1);
  });
}

}  // namespace

double monotonic_seconds() { return seconds_on(CLOCK_MONOTONIC); }

ProcessStatus status_of(pid_t process) {
  const ShortText text = read_start(open_proc_entry(process, "status"));
  ProcessStatus status{.stopped = std::strstr(text.data(), "\nState:\tT") != nullptr,
                       .threads = static_cast<long>(value_of(text, "\nThreads:")),
                       .memory_bytes = memory_bytes_in(text)};
  if (status.memory_bytes > 0 || status.threads < 2) return status;
  // Its first thread has exited, and only the others know of its memory.
  sum_over_entries(open_proc_entry(process, "task"), [&](const char* thread) {
    if (status.memory_bytes > 0) return 0;
    status.memory_bytes =
        memory_bytes_in(read_start(open_proc_entry(static_cast<pid_t>(field_of(thread, 0)), "status")));
    return 0;
  });
  return status;
}

double cpu_seconds_of(pid_t process) {
  clockid_t clock{};
  return ::clock_getcpuclockid(process, &clock) == 0 ? seconds_on(clock) : 0;
}

double queued_seconds_of(pid_t process) {
  const std::size_t nanoseconds = sum_over_entries(open_proc_entry(process, "task"), [](const char* thread) {
    return field_of(read_start(open_proc_entry(static_cast<pid_t>(field_of(thread, 0)), "schedstat")).data(), 1);
  });
  return static_cast<double>(nanoseconds) / 1e9;
}

std::size_t scratch_bytes(const char* folder, pid_t process) {
  const Descriptor open_files = open_proc_entry(process, "fd");
  const std::size_t deleted = sum_over_entries(open_files, [&](const char* name) -> std::size_t {
    struct stat status{};
    const bool found = ::fstatat(open_files.get(), name, &status, 0) == 0;
    return found && S_ISREG(status.st_mode) && status.st_nlink == 0 ? status.st_size : 0;
  });
  return deleted + folder_bytes(Descriptor(::open(folder, O_DIRECTORY | O_CLOEXEC)), 0);
}

void kill_children() {
  const ShortText list = read_start(Descriptor(::open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC)));
  // A number with no space after it was cut short.
  for (const char* next = list.data(); std::strchr(next, ' ') != nullptr; next = std::strchr(next, ' ') + 1) {
    if (const auto child = static_cast<pid_t>(field_of(next, 0)); child > 0) ::kill(child, SIGKILL);
  }
}

}  // namespace arena::host
