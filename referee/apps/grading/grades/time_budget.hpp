#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <future>
#include <optional>

namespace arena::referee::grading {

/// The clock time that building and playing may take.
class TimeBudget {
 public:
  using Clock = std::chrono::steady_clock;

  TimeBudget(std::optional<double> seconds, Clock::time_point begun) : seconds_(seconds), begun_(begun) {}

  /// Whether it is too late to begin an episode. Safe from any thread.
  bool is_nearly_spent() const {
    constexpr double longest_grace = 2;
    return seconds_ && Clock::now() - begun_ >= Seconds(*seconds_ - std::min(longest_grace, *seconds_ / 4));
  }

  /// Runs `work` and returns true, or returns false at the deadline and leaves it running. The program must then end
  /// without destroying this object, whose destructor would wait for the work.
  bool run(const std::function<void()>& work) {
    running_ = std::async(seconds_ ? std::launch::async : std::launch::deferred, work);
    if (seconds_ && running_.wait_until(begun_ + Seconds(*seconds_)) == std::future_status::timeout) return false;
    running_.get();
    return true;
  }

 private:
  using Seconds = std::chrono::duration<double>;

  std::optional<double> seconds_;
  Clock::time_point begun_;
  std::future<void> running_;
};

}  // namespace arena::referee::grading
