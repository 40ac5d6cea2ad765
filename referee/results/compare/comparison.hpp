#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "referee/results/compare/sequential_test.hpp"
#include "referee/runs/tournament/tournament.hpp"

namespace arena::referee {

struct PairedScores {
  std::string instance;
  std::array<double, 2> scores{};

  double difference() const { return scores[0] - scores[1]; }
};

struct Comparison {
  /// On the first entrant's scores minus the second's.
  SequentialTest test;
  std::array<Sample, 2> scores;
  std::array<std::size_t, 2> faults{};
  /// The instances where the two differ most, widest first.
  std::vector<PairedScores> widest;
};

struct ComparisonOptions {
  double alpha = 0.05;
  /// The most instances to play.
  std::size_t budget = SIZE_MAX;
  PlayOptions play;
};

/// Plays the tournament's two entrants on its instances, in a shuffled order, until the test decides or the budget
/// ends. The result does not depend on `jobs`. Episodes that `store` has are not played again, and new ones go into it.
Comparison compare(const Tournament& tournament, Store& store, const ComparisonOptions& options);

}  // namespace arena::referee
