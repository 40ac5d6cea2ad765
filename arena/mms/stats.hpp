#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace arena::games::mms {

inline constexpr double worst_score = 2000;

/// What a move is measured in. mms's README counts cells, and its code counts half-steps.
enum class DistanceUnit { cell, half };

/// What one move costs: its distance d up to 2, and d/2 + 1 beyond.
double effective_distance(std::int64_t half_steps, DistanceUnit unit);

/// Distances are multiples of a quarter, so their sums are exact.
struct Tally {
  double distance = 0;
  double effective_distance = 0;
  double turns = 0;

  double cost() const { return effective_distance + turns; }
  bool operator==(const Tally&) const = default;
};

/// mms's statistics and score.
class Stats {
 public:
  Stats() = default;
  explicit Stats(DistanceUnit unit) : unit_(unit) {}

  void start_run();
  void add_move(std::int64_t half_steps);
  void add_turn();
  /// Does nothing unless a run is under way.
  void finish_run();
  void give_up_run() { running_ = false; }
  /// Gives up the run, and makes the next one dearer.
  void reset();

  int finished_runs() const { return finished_runs_; }
  const Tally& total() const { return total_; }
  const std::optional<Tally>& best() const { return best_; }
  double score() const;

  /// The answer to `getStat`: -1 for a statistic that is unset, and empty if there is none of this name.
  std::optional<double> named(std::string_view name) const;

 private:
  void add(const Tally& more);

  DistanceUnit unit_ = DistanceUnit::cell;
  Tally total_;
  Tally current_;
  std::optional<Tally> best_;
  double penalty_ = 0;
  bool running_ = false;
  int finished_runs_ = 0;
};

}  // namespace arena::games::mms
