#include "referee/sandbox/protocol/inheritance.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/personality.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

namespace arena::host {

bool close_from(int first) {
  if (::syscall(__NR_close_range, first, ~0U, 0) == 0) return true;
  // Before Linux 5.9. Closing one first leaves a number free for the folder.
  ::close(first);
  const int folder = ::open("/proc/self/fd", O_RDONLY | O_DIRECTORY);
  if (folder < 0) return false;
  alignas(dirent64) std::array<char, 4096> entries;
  long size = 0;
  while ((size = ::syscall(SYS_getdents64, folder, entries.data(), entries.size())) > 0) {
    for (long at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + at);
      const auto number = static_cast<int>(std::strtol(entry->d_name, nullptr, 10));
      if (number >= first && number != folder) ::close(number);
      at += entry->d_reclen;
    }
  }
  ::close(folder);
  return size == 0;
}

int current_persona() {
  constexpr unsigned long only_ask = 0xffff'ffff;
  return ::personality(only_ask);
}

}  // namespace arena::host
