#pragma once

#include <cstddef>

namespace arena::referee {

struct Interval {
  double low = 0;
  double high = 0;
};

/// The mean and spread of a stream of values.
class Sample {
 public:
  void add(double value);

  std::size_t size() const { return size_; }
  double mean() const;
  /// With n - 1 in the denominator; 0 for fewer than two values.
  double variance() const;

 private:
  std::size_t size_ = 0;
  long double sum_ = 0;
  long double squared_deviations_ = 0;
};

/// Student's 95% interval for the mean. One value has no spread, so its interval is itself.
Interval mean_interval(const Sample& sample);

/// Wilson's 95% interval for a win rate.
Interval wilson_interval(double wins, double games);

/// The two-sided p-value of the paired t-test on these differences.
double paired_t_test(const Sample& differences);

/// The two-sided p-value of McNemar's exact test, from the games that only one or only the other won.
double mcnemar_test(std::size_t only_first, std::size_t only_second);

}  // namespace arena::referee
