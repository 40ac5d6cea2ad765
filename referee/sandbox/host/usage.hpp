// What a process uses, as the kernel tells it. None of this allocates, and what cannot be learned is 0.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <optional>

namespace arena::host {

struct ProcessStatus {
  long threads = 0;
  std::size_t memory_bytes = 0;
  /// One whose entries in /proc tell of the process.
  pid_t living_thread = 0;
};

/// `held` is paused, or waiting for the disk; `runnable` is running, or waiting for a core.
enum class Activity { asleep, held, runnable };

double monotonic_seconds();
ProcessStatus status_of(pid_t process);
double cpu_seconds_of(pid_t process);
Activity activity_of_thread(pid_t thread);
/// The first of its threads that is runnable.
pid_t runnable_thread_of(pid_t process);
/// That of its busiest thread.
Activity activity_of(pid_t process);
/// That of the busiest of its descendants; empty if it has none that can be seen.
std::optional<Activity> activity_below(pid_t process);
/// The bytes of the largest of its descendants.
std::size_t most_memory_below(pid_t process);

/// Sends SIGKILL to each child of this process.
void kill_children();

}  // namespace arena::host
