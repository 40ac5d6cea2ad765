#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "arena/core/json_text.hpp"
#include "referee/apps/server/board.hpp"

namespace arena::referee::server {

/// How far an upload that has no judgement has come.
struct Progress {
  bool is_built = false;
  std::size_t done = 0;
  std::size_t total = 0;
  /// The outline of its first episode that had a fault.
  std::optional<JsonText> first_fault;
};

/// Builds one upload, plays it on every public stage and judges it, over as many turns as that takes. What it has
/// played is in the run folders and whom it meets in the ledger, so a new one goes on where an earlier one stopped.
class Hearing {
 public:
  Hearing(const Contest& contest, const Board& board, Upload upload);

  const Progress& progress() const { return progress_; }

  struct Turn {
    std::size_t jobs = 1;
    /// As in `PlayOptions`. It is first asked once the upload is built.
    std::function<bool()> should_stop;
    std::function<void(const Progress&)> on_progress;
  };
  /// Returns whether the upload is judged. It throws for a fault of ours, and may throw `Abandoned`.
  bool go_on(const Turn& turn);

 private:
  void build();
  void forget_earlier_tries() const;
  bool climbs() const;
  std::size_t meetings_in(const Stage& stage) const;
  std::size_t episodes_of_a_meeting(const Stage& stage) const;

  /// Each returns whether it has ended.
  bool play_stage(const Turn& turn);
  bool play_meeting(const Appearance& meeting, const Turn& turn);

  /// Returns whether it has found any.
  bool find_rivals();
  std::vector<Encounter> encounters() const;
  /// Throws if one of them can no longer play.
  std::map<std::int64_t, Entrant> guests_of(const Appearance& meeting) const;
  void pass_over(const Appearance& meeting);
  void show_fault();
  void judge();

  const Contest& contest_;
  const Board& board_;
  Upload upload_;
  Progress progress_;
  BuiltUpload built_;
  /// One for each stage.
  std::vector<Appearance> appearances_;
  /// What is being played, and how many episodes came before it.
  std::size_t stage_ = 0;
  std::size_t meeting_ = 0;
  std::size_t episodes_before_ = 0;
  /// Rivals with whom a meeting could not be played.
  std::vector<Encounter> passed_over_;
  bool has_excused_ = false;

  /// Whether the upload itself has had a fault. Its record reaches the store a little later.
  std::atomic<bool> has_fault_ = false;
  /// A try has shown what there is to show once it runs out of time.
  std::atomic<bool> has_seen_enough_ = false;
};

}  // namespace arena::referee::server
