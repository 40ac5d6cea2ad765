#include "referee/agents/grpc/outage.hpp"

namespace arena::referee {
namespace {

/// Resting this many times as long as a try took leaves a lost server about a tenth of the run's time.
constexpr int rest_per_try = 10;

}  // namespace

bool Outage::worth_trying(Clock::time_point now) const {
  const std::lock_guard lock(mutex_);
  return now >= next_try_;
}

bool Outage::failed(Clock::time_point began, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  if (!since_) since_ = began;
  if (now - *since_ < patience_) return true;
  next_try_ = now + rest_per_try * (now - began);
  return false;
}

void Outage::succeeded() {
  const std::lock_guard lock(mutex_);
  since_.reset();
  next_try_ = {};
}

}  // namespace arena::referee
