#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "arena/core/game.hpp"
#include "referee/base/config/config_table.hpp"

namespace arena::referee::grading {

/// How a part's records become points.
struct Rule {
  enum class Kind { solved, metrics, thresholds, linear, between };
  struct MetricPoints {
    std::string metric;
    double points = 0;
  };
  struct Threshold {
    double mean = 0;
    double points = 0;
  };

  Kind kind = Kind::solved;
  std::vector<MetricPoints> metrics;
  /// From the easiest to the hardest.
  std::vector<Threshold> thresholds;
  /// The ends of a `linear` scale.
  double zero_at = 0;
  double full_at = 0;
  /// The AGENTs whose means are the ends of the scale, for `between`.
  Given weaker;
  Given stronger;
};

/// In the order of `Rule::Kind`.
inline constexpr std::array<std::string_view, 5> rule_names = {"solved", "metrics", "thresholds", "linear", "between"};

/// The keys of a [[part]] table that `read_rule` may look at.
std::vector<std::string> rule_keys();
/// Throws `InputError`.
Rule read_rule(const ConfigTable& table, const Game& game, double points);
std::string rule_toml(const Rule& rule);
/// Whether points follow from the mean score, so that no episode has a price of its own.
bool goes_by_mean(const Rule& rule);

/// Sums of scores are off by far less, and no two means that matter are this close.
inline constexpr double rounding_error = 1e-9;

/// Whether `score` is better than `other` in this game, by more than rounding.
bool is_better(const Game& game, double score, double other);

/// To the hundredth, as points are shown.
double rounded(double points);
/// "7", "7.5", "7.25".
std::string points_text(double points);
/// A mean score, to four decimals at most.
std::string score_text(double score);

}  // namespace arena::referee::grading
