#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "referee/apps/grading/grades/coursework.hpp"
#include "referee/apps/server/due_date.hpp"
#include "referee/apps/server/phase.hpp"
#include "referee/apps/server/stage.hpp"
#include "referee/runs/entrants/entrant_list.hpp"

namespace arena::referee::server {

/// What is served. A tournament is told as an assignment of one part, which has no name and gives no points.
struct ContestPlan {
  grading::Assignment assignment;
  Rules rules;
  /// Of a tournament: the organiser's own entrants, and whether unreadable instances are passed over.
  std::vector<Entry> house;
  bool skip_bad = false;
  PrepareOptions preparing;
  std::filesystem::path out;
  std::filesystem::path secret_file;
  std::size_t jobs = 1;
};

/// An upload as it plays the public stages.
struct BuiltUpload {
  /// One for each stage, under its name in that stage's run folder.
  std::vector<Entrant> entrants;
  /// The compiler's, and only of a try.
  std::string warnings;
  /// Those that some part asks for, be it hidden, and that the upload lacks.
  std::vector<std::string> missing_files;
};

/// All that a running server works on. It outlives every part that is given it.
class Contest {
 public:
  /// Opens the sets and the folders, and plays the organiser's own agents. Throws `InputError`.
  Contest(const GameRegistry& games, const ContestPlan& plan);

  const Rules& rules() const { return plan_.rules; }
  const std::filesystem::path& folder() const { return plan_.out; }
  std::size_t jobs() const { return plan_.jobs; }
  Ledger& ledger() const { return *ledger_; }
  Phase phase() const { return phase_now(rules(), ledger()); }
  const DueDates& due_dates() const { return due_dates_; }
  /// With all its parts.
  const grading::Assignment& whole_assignment() const { return plan_.assignment; }
  /// With only those that are played here.
  const grading::Assignment& assignment() const { return work_.assignment; }
  bool is_ladder() const { return !rules().is_assignment && stages_.front().seats() > 1; }
  bool is_confined() const { return work_.preparing.sandbox; }

  /// One for each part of `assignment`.
  const std::deque<Stage>& stages() const { return stages_; }
  /// Those of the stages, each once.
  std::vector<const Game*> games() const;
  /// Not of an assignment.
  const Stage& final() const { return final_.value(); }

  std::string shown_name(const Participant& participant) const;
  /// Builds it as `arena grade` would. It throws only for the machine's faults, or `Abandoned`.
  BuiltUpload build(const Upload& upload) const;
  /// The same for one stage, of an upload that may have been built before. If it now fails on an unchanged machine, it
  /// is noted as one that does not build; on a changed machine, this throws.
  Entrant build_entry(const Upload& entry, const Stage& stage) const;
  /// Throws if the upload built before and the machine has changed since, so that `error` may be the machine's.
  void check_blame(const Upload& upload, const std::string& error) const;
  void note_builds(const Upload& upload, bool builds) const { ledger_->set_builds(upload, builds, software_); }

  /// What a public judgement must have been made under.
  const std::string& open_signature() const { return open_signature_; }
  /// The signature to keep with a judgement.
  std::string sealed(const std::string& signature, bool has_failure) const;
  /// Empty unless the upload has been played under `signature`, and if it failed, under today's software.
  std::optional<Judgement> judgement(const Upload& upload, Round round, const std::string& signature) const;
  std::optional<Judgement> judgement(const Upload& upload) const {
    return judgement(upload, Round::open, open_signature_);
  }
  /// Changes a signature with the rules that decide what an upload is built into.
  std::string with_build_rules(const std::string& signature) const;

 private:
  /// Has the ledger forget what the run folders no longer bear out, so that it is played again.
  void forget_what_is_lost();
  /// Once all that is private is known.
  void close_confinement();
  void open_assignment();
  void open_tournament();
  void add_stage(std::size_t index, std::vector<Entrant> house, const std::filesystem::path& folder);
  void play_house(const Stage& stage) const;
  /// A participant may happen to be called as one of the organiser's entrants is.
  std::string apart_from_house(const std::string& name) const;
  std::string entrant_name(const Upload& upload, const Stage& stage) const;
  Entrant entrant_of(const Upload& upload, const grading::Handin& handin, const Stage& stage,
                     const PrepareOptions& options) const;

  ContestPlan plan_;
  DueDates due_dates_{plan_.rules};
  grading::Coursework work_;
  std::optional<InstanceSet> hidden_set_;
  std::unique_ptr<Ledger> ledger_;
  std::deque<Stage> stages_;
  std::optional<Stage> final_;
  std::string software_;
  std::string open_signature_;
};

}  // namespace arena::referee::server
