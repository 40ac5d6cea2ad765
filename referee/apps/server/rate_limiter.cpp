#include "referee/apps/server/rate_limiter.hpp"

namespace arena::referee::server {

bool RateLimiter::allow(const std::string& caller, int cost, Clock::time_point now) {
  const std::scoped_lock lock(mutex_);
  if (now >= next_sweep_) {
    std::erase_if(rested_, [&](const auto& entry) { return entry.second <= now; });
    next_sweep_ = now + std::chrono::seconds(1);
  }
  Clock::time_point& rested = rested_[caller];
  const Clock::time_point after = std::max(rested, now) + cost * interval_;
  if (after - now > burst_ * interval_) return false;
  rested = after;
  return true;
}

}  // namespace arena::referee::server
