#pragma once

#include <array>
#include <optional>
#include <vector>

#include "referee/results/standings/statistics.hpp"
#include "referee/runs/store/store.hpp"

namespace arena::referee {

struct Standing {
  StoredEntrant entrant;
  /// From 1; equal scores share one.
  std::size_t rank = 0;
  /// The mean; empty if no episode counts yet.
  std::optional<double> score;
  Interval ci95;
  /// Those that count: a referee's error does not.
  std::size_t episodes = 0;
  std::array<std::size_t, verdict_names.size()> verdicts{};
  double cpu_seconds = 0;
  /// A paired test at the 5% level cannot tell it from the next entrant.
  bool close_to_next = false;

  std::size_t count(Verdict verdict) const { return verdicts[static_cast<std::size_t>(verdict)]; }
};

struct Standings {
  RunInfo run;
  ScoreKind score_kind = ScoreKind::higher_is_better;
  std::size_t instances = 0;
  std::vector<Skipped> skipped;
  /// Best first.
  std::vector<Standing> rows;
};

/// Ranks `entrants` on the store's current set. It depends on their records alone, not on the order they were made in.
Standings compute_standings(const Game& game, const Store& store, const std::vector<StoredEntrant>& entrants);

}  // namespace arena::referee
