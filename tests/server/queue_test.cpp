#include <gtest/gtest.h>

#include "referee/apps/server/fair_queue.hpp"
#include "referee/apps/server/rate_limiter.hpp"

namespace arena::referee::server {
namespace {

/// An item is its owner's letter. Each takes `turns` turns.
std::string order_of_turns(const std::string& arrivals, int turns) {
  FairQueue<char> queue;
  for (const char owner : arrivals) queue.push(owner, owner);
  std::string order;
  while (const auto owner = queue.begin_turn()) {
    order += *owner;
    queue.end_turn(*owner, std::ranges::count(order, *owner) % turns == 0);
  }
  return order;
}

TEST(FairQueue, OneWhoSubmitsMuchHoldsNobodyUp) { EXPECT_EQ(order_of_turns("aaaabc", 1), "abcaaa"); }

TEST(FairQueue, LongWorkTakesTurns) { EXPECT_EQ(order_of_turns("ab", 3), "ababab"); }

TEST(FairQueue, AnOwnerHasOneTurnAtATime) {
  FairQueue<int> queue;
  queue.push(1, 10);
  EXPECT_EQ(queue.begin_turn(), 10);
  queue.push(1, 11);
  EXPECT_EQ(queue.begin_turn(), std::nullopt);
  queue.end_turn(1, true);
  EXPECT_EQ(queue.begin_turn(), 11);
}

TEST(RateLimiter, AllowsABurstAndThenTheSteadyRateToEachCaller) {
  RateLimiter limiter(3, 2);
  const auto start = RateLimiter::Clock::now();
  const auto allowed_at = [&](const std::string& caller, int milliseconds) {
    int allowed = 0;
    for (int i = 0; i < 10; ++i)
      allowed += limiter.allow(caller, 1, start + std::chrono::milliseconds(milliseconds)) ? 1 : 0;
    return allowed;
  };
  EXPECT_EQ(allowed_at("flood", 0), 3);
  EXPECT_EQ(allowed_at("other", 0), 3);
  EXPECT_EQ(allowed_at("flood", 1000), 2);
  EXPECT_EQ(allowed_at("flood", 60'000), 3);
}

}  // namespace
}  // namespace arena::referee::server
