#include "referee/results/compare/sequential_test.hpp"

#include <cmath>

namespace arena::referee {
namespace {

/// The bound is exact for normal differences. Wins and losses come near enough only after a few dozen pairs.
constexpr std::size_t fewest_pairs = 30;
/// The mixture expects effects of about a third of a standard deviation. Any value keeps the guarantee.
constexpr double prior_precision = 10;

}  // namespace

std::optional<Interval> SequentialTest::interval() const {
  if (differences_.size() < fewest_pairs) return std::nullopt;
  const auto n = static_cast<double>(differences_.size());
  const double weight = n + prior_precision;
  const double level = std::pow(alpha_ * alpha_ * prior_precision / weight, 1 / n);
  const double slack = level * weight - prior_precision;
  if (slack <= 0) return std::nullopt;
  const double half = std::sqrt(differences_.variance() * (n - 1) / n * weight * (1 - level) / slack);
  return Interval{differences_.mean() - half, differences_.mean() + half};
}

bool SequentialTest::decided() const {
  const std::optional<Interval> bounds = interval();
  return bounds && (bounds->low > 0 || bounds->high < 0);
}

}  // namespace arena::referee
