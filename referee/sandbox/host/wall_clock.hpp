#pragma once

#include <algorithm>
#include <utility>

#include "referee/sandbox/host/usage.hpp"

namespace arena::host {

/// The time that a job has had: what it computed, and what it spent waiting of its own accord. Time in which it, its
/// broker or its referee waited for a core is the machine's, and never counts. The kernel's own figure for that leaves
/// out threads that have ended, so their states are sampled.
class WallClock {
 public:
  struct Sample {
    /// Since the last sample.
    double seconds = 0;
    double cpu_seconds = 0;
    Activity job = Activity::asleep;
    Activity referee = Activity::asleep;
    /// The referee was keeping it stopped or had its action, so its state says nothing of it or of the machine.
    bool others_turn = false;
  };

  /// A sample that comes later than `longest_gap` says little of the time between.
  explicit WallClock(double longest_gap) : longest_gap_(longest_gap) {}

  void add(const Sample& sample) {
    constexpr double plainly_paused = 1;
    seconds_ += std::min(sample.cpu_seconds, sample.seconds);
    if (sample.others_turn) return;
    if (sample.seconds > longest_gap_ + plainly_paused) held_seconds_ += sample.seconds;
    if (sample.job == Activity::runnable || sample.referee != Activity::asleep) return;
    // Being held counts, since a job can pause itself, but it puts the verdict in doubt.
    seconds_ += std::min(sample.seconds, longest_gap_);
    if (sample.job == Activity::held) held_seconds_ += sample.seconds;
  }

  double seconds() const { return seconds_; }
  bool was_held_up() const { return held_seconds_ > std::min(0.25, seconds_ / 10); }
  void restart() { seconds_ = held_seconds_ = 0; }

 private:
  double longest_gap_;
  double seconds_ = 0;
  double held_seconds_ = 0;
};

}  // namespace arena::host
