// What a process uses, as the kernel tells it. None of this allocates, and what cannot be learned is 0.
#pragma once

#include <sys/types.h>

#include <cstddef>

namespace arena::host {

struct ProcessStatus {
  bool stopped = false;
  long threads = 0;
  std::size_t memory_bytes = 0;
};

double monotonic_seconds();
ProcessStatus status_of(pid_t process);
double cpu_seconds_of(pid_t process);
/// How long its threads have been ready to run with no core free.
double queued_seconds_of(pid_t process);
/// The size of all in `folder`, and of the deleted files that `process` keeps open. Each entry counts for at least a
/// block, and folders nested too deep to follow count as more than any limit.
std::size_t scratch_bytes(const char* folder, pid_t process);

/// Sends SIGKILL to each child of this process.
void kill_children();

}  // namespace arena::host
