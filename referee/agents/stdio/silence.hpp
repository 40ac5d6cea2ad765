#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>

namespace arena::referee {

/// Follows, through /proc, what a program does while it prints nothing. Neither figure grows while the program only
/// waits for a processor, so a busy machine changes no result. Where /proc tells nothing, both stay 0.
class Silence {
 public:
  explicit Silence(pid_t program) : program_(program) {}

  /// Call it every so often while nothing is printed, and nothing is written to the program.
  void look();

  double cpu_seconds() const { return cpu_now_ - cpu_at_first_.value_or(cpu_now_); }
  double asleep_seconds() const { return asleep_.count(); }
  /// Whether every thread waits, with no timeout, for stdin, a signal or another thread.
  bool stuck() const { return stuck_; }

 private:
  pid_t program_;
  std::optional<double> cpu_at_first_;
  double cpu_now_ = 0;
  std::chrono::steady_clock::time_point last_look_;
  std::chrono::duration<double> asleep_{};
  bool stuck_ = false;
};

}  // namespace arena::referee
