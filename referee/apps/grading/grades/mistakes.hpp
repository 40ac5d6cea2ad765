#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "referee/apps/grading/assignment/assignment.hpp"
#include "referee/runs/store/store.hpp"

namespace arena::referee::grading {

/// An episode that shows a mistake.
struct Example {
  Slot slot;
  Verdict verdict = Verdict::failed;
  double score = 0;
  /// The stronger reference agent's score there, if the part has one.
  std::optional<double> reference;
  std::string detail;
  /// Higher is the better example: it lost more, or else has fewer other mistakes in it.
  std::pair<double, int> merit;
};

/// One kind of mistake of one entrant in one part: a wrong metric, another verdict than `solved`, or a weak score.
struct Mistake {
  Verdict verdict = Verdict::failed;
  /// Only with `failed`.
  std::string metric;
  std::size_t episodes = 0;
  /// In a unit that holds only within the part.
  double loss = 0;
  /// Its share of the points that the part lost.
  double points = 0;
  /// The best few, best first. Never any of a hidden part: an agent can put what it saw in its own messages.
  std::vector<Example> examples;

  bool is_weak_score() const { return verdict == Verdict::solved; }
  /// "wrong bfs", "time limit", "weak score".
  std::string label() const;
};

/// "time limit".
std::string verdict_text(Verdict verdict);

/// For `thresholds` and `linear`.
double mean_for_all_points(const Rule& rule);

/// Adds an episode to each kind of mistake that it shows, if any.
void note_mistakes(std::vector<Mistake>& mistakes, const Part& part, const Slot& slot, const Outcome& outcome,
                   std::optional<double> reference);

/// Gives the mistakes points that add up to `lost`, in proportion to their losses, and puts the dearest first.
void share_out(double lost, std::vector<Mistake>& mistakes);

}  // namespace arena::referee::grading
