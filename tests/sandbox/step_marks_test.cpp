#include "referee/sandbox/client/step_marks.hpp"

#include <gtest/gtest.h>

#include <random>

#include "referee/sandbox/protocol/orders.hpp"

namespace arena::referee {
namespace {

TEST(StepMarks, EveryKeptByteHasTheStepThatPrintedIt) {
  constexpr std::size_t kept = host::kept_log_bytes;
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int round = 0; round < 200; ++round) {
    StepMarks marks;
    std::vector<std::size_t> owners;
    const std::size_t steps = 1 + random() % 100;
    const std::size_t longest = std::size_t{4} << random() % 13;
    for (std::size_t step = 1; step <= steps; ++step) {
      owners.insert(owners.end(), random() % 2 * (random() % longest), step);
      if (step < steps) marks.end_step(step, owners.size());
    }
    const std::size_t total = owners.size();
    const std::size_t cut_step = total > 2 * kept ? owners[kept] : 0;
    if (cut_step > 0) owners.erase(owners.begin() + kept, owners.end() - kept);

    std::vector<std::size_t> found;
    std::size_t found_cut_step = 0;
    for (const LogEntry& entry : marks.divide(std::string(owners.size(), 'x'), total, steps)) {
      if (entry.cut) found_cut_step = entry.step;
      if (!entry.cut) found.insert(found.end(), entry.text.size(), entry.step);
    }
    ASSERT_EQ(found, owners) << round;
    ASSERT_EQ(found_cut_step, cut_step) << round;
  }
}

}  // namespace
}  // namespace arena::referee
