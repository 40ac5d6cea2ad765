#pragma once

#include <optional>

#include "referee/results/standings/statistics.hpp"

namespace arena::referee {

/// A confidence sequence for the mean of paired differences (Lai's mixture of t-tests): the chance that any of its
/// intervals ever misses the mean is at most `alpha`, so one may look after every pair and stop at will.
class SequentialTest {
 public:
  explicit SequentialTest(double alpha) : alpha_(alpha) {}

  void add(double difference) { differences_.add(difference); }
  const Sample& differences() const { return differences_; }

  /// Empty while there are too few pairs to say anything.
  std::optional<Interval> interval() const;
  /// Whether the interval leaves out zero.
  bool decided() const;

 private:
  double alpha_;
  Sample differences_;
};

}  // namespace arena::referee
