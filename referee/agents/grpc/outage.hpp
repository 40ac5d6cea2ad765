#pragma once

#include <chrono>
#include <mutex>
#include <optional>

namespace arena::referee {

/// How long a run's threads, all together, keep trying a server that does not answer. They wait for it at first. Once
/// patience is spent its episodes fail without waiting, and it is tried only seldom, in case it has come back.
class Outage {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Outage(Clock::duration patience) : patience_(patience) {}

  bool worth_trying(Clock::time_point now) const;
  /// Notes a failed try, and says whether to keep waiting.
  bool failed(Clock::time_point began, Clock::time_point now);
  void succeeded();

 private:
  Clock::duration patience_;
  mutable std::mutex mutex_;
  std::optional<Clock::time_point> since_;
  Clock::time_point next_try_;
};

}  // namespace arena::referee
