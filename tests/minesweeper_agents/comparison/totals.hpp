#pragma once

#include <optional>
#include <string>

#include "tests/minesweeper_agents/comparison/joint_play.hpp"

namespace arena::strategy {

/// A mean, and half the width of its 95% interval.
struct Estimate {
  double mean;
  double margin;
};

/// One candidate's sums over some games. A gain is its score less the first candidate's.
struct Totals {
  double games = 0;
  double wins = 0;
  double scores = 0;
  double squared_scores = 0;
  double gains = 0;
  double squared_gains = 0;
  double departures = 0;
  double guessing_seconds = 0;

  void add(const Result& result, const Result& first);
  void add(const Totals& other);

  Estimate win_rate() const { return estimate(wins, wins); }
  Estimate score() const { return estimate(scores, squared_scores); }
  Estimate gain() const { return estimate(gains, squared_gains); }
  Estimate estimate(double sum, double squares) const;
};

/// One line, which `parse_totals` reads back exactly.
std::string format_totals(std::span<const Totals> totals);
/// Nothing unless the line has possible sums, of just so many candidates.
std::optional<std::vector<Totals>> parse_totals(std::string_view line, std::size_t candidates);

}  // namespace arena::strategy
