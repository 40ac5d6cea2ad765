#pragma once

#include <sys/syscall.h>
#include <unistd.h>

namespace arena::host {

/// Closes `first` and every descriptor above it.
inline void close_from(int first) {
  if (::syscall(SYS_close_range, first, ~0U, 0) == 0) return;
  // Before Linux 5.9. A warden starts with nothing above its socket, and numbers are given out lowest first.
  constexpr int beyond_any_in_use = 128;
  for (int number = first; number < beyond_any_in_use; ++number) ::close(number);
}

}  // namespace arena::host
