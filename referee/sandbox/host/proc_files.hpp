// Reading /proc without the heap.
#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "referee/base/system/descriptor.hpp"

namespace arena::host {

using referee::Descriptor;
using ShortText = std::array<char, 4096>;

inline Descriptor open_proc_entry(pid_t process, const char* entry) {
  std::array<char, 64> path{};
  std::snprintf(path.data(), path.size(), "/proc/%d/%s", process, entry);
  return Descriptor(::open(path.data(), O_RDONLY | O_CLOEXEC));
}

inline ShortText read_start(const Descriptor& file) {
  ShortText text{};
  [[maybe_unused]] const ssize_t count = ::read(file.get(), text.data(), text.size() - 1);
  return text;
}

/// The number that follows `spaces` spaces.
inline long long field_of(const char* text, int spaces) {
  for (; spaces > 0 && *text != '\0'; ++text) spaces -= *text == ' ' ? 1 : 0;
  return std::strtoll(text, nullptr, 10);
}

inline long long value_of(const ShortText& status, std::string_view key) {
  const std::size_t at = std::string_view(status.data()).find(key);
  return at == std::string_view::npos ? 0 : field_of(&status[at + key.size()], 0);
}

template <class Measure>
std::size_t sum_over_entries(const Descriptor& folder, Measure measure) {
  alignas(dirent64) std::array<char, 2048> entries;
  std::size_t sum = 0;
  for (ssize_t size = 0; (size = ::syscall(SYS_getdents64, folder.get(), entries.data(), entries.size())) > 0;) {
    for (ssize_t offset = 0; offset < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&entries[offset]);
      offset += entry->d_reclen;
      if (const std::string_view name = entry->d_name; name != "." && name != "..") sum += measure(entry->d_name);
    }
  }
  return sum;
}

}  // namespace arena::host
