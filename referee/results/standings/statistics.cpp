#include "referee/results/standings/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace arena::referee {
namespace {

/// Plain doubles are exact enough here, and halve the time that this file takes to compile.
using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using Student = boost::math::students_t_distribution<double, Policy>;

double standard_error(const Sample& sample) {
  return std::sqrt(sample.variance() / static_cast<double>(sample.size()));
}
Student student_for(const Sample& sample) { return {static_cast<double>(sample.size() - 1)}; }

}  // namespace

void Sample::add(double value) {
  const long double before = size_ > 0 ? sum_ / size_ : value;
  sum_ += value;
  ++size_;
  squared_deviations_ += (value - before) * (value - sum_ / size_);
}

double Sample::mean() const { return size_ > 0 ? static_cast<double>(sum_ / size_) : 0; }

double Sample::variance() const {
  return size_ > 1 ? std::max(0.0, static_cast<double>(squared_deviations_ / (size_ - 1))) : 0;
}

Interval mean_interval(const Sample& sample) {
  const double half = sample.size() > 1 ? quantile(student_for(sample), 0.975) * standard_error(sample) : 0;
  return {sample.mean() - half, sample.mean() + half};
}

Interval wilson_interval(double wins, double games) {
  constexpr double z = 1.959963984540054;
  const double centre = (wins + z * z / 2) / (games + z * z);
  const double half = z * std::sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z);
  return {wins == 0 ? 0 : centre - half, wins == games ? 1 : centre + half};
}

double paired_t_test(const Sample& differences) {
  if (differences.size() < 2 || differences.mean() == 0) return 1;
  if (differences.variance() == 0) return 0;
  return 2 * cdf(student_for(differences), -std::abs(differences.mean()) / standard_error(differences));
}

double mcnemar_test(std::size_t only_first, std::size_t only_second) {
  if (only_first == only_second) return 1;
  const auto [fewer, more] = std::minmax(only_first, only_second);
  // The chance of at most `fewer` heads in `fewer + more` fair tosses.
  const double tail = boost::math::ibeta(static_cast<double>(more), static_cast<double>(fewer + 1), 0.5, Policy());
  return std::min(1.0, 2 * tail);
}

}  // namespace arena::referee
