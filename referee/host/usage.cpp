#include "referee/host/usage.hpp"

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

#include "referee/system/descriptor.hpp"

namespace arena::host {
namespace {

using referee::Descriptor;
using ShortText = std::array<char, 1024>;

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
  const ShortText text = read_start(open_proc_entry(process, "stat"));
  // The process chooses its name, the second field, which may have spaces and brackets.
  const char* after_name = std::strrchr(text.data(), ')');
  if (after_name == nullptr) return {};
  return {.stopped = after_name[2] == 'T',
          .threads = static_cast<long>(field_of(after_name, 18)),
          .resident_bytes = static_cast<std::size_t>(field_of(after_name, 22) * ::getpagesize())};
}

double cpu_seconds_of(pid_t process) {
  clockid_t clock{};
  return ::clock_getcpuclockid(process, &clock) == 0 ? seconds_on(clock) : 0;
}

double queued_seconds_of(pid_t process) {
  return static_cast<double>(field_of(read_start(open_proc_entry(process, "schedstat")).data(), 1)) / 1e9;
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
  char* end = nullptr;
  // A number with no space after it was cut short.
  for (const char* next = list.data(); const long child = std::strtol(next, &end, 10); next = end) {
    if (*end == ' ') ::kill(static_cast<pid_t>(child), SIGKILL);
  }
}

}  // namespace arena::host
