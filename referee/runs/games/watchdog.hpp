#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>

namespace arena::referee {

/// Notices a wait that has gone on too long, at no cost to those that do not: a `poll` before each read would add a
/// fifth to a step. One thread looks at all watchdogs a few times a second.
class Watchdog {
 public:
  /// `bark` is called on that thread, once at most, and never after this object has gone.
  Watchdog(std::chrono::seconds patience, std::function<void()> bark);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  /// Call it as each wait begins, and as it ends.
  void toggle() { changes_.store(changes_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed); }
  /// From now on it will not bark. Returns whether it has.
  bool dismiss();

 private:
  class Kennel;

  std::chrono::milliseconds patience_;
  std::function<void()> bark_;
  /// Odd during a wait.
  std::atomic<std::uint64_t> changes_ = 0;
  std::uint64_t last_seen_ = 0;
  std::chrono::milliseconds waited_{};
  bool barked_ = false;
};

}  // namespace arena::referee
