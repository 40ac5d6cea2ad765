#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "referee/apps/server/rules.hpp"
#include "referee/runs/store/database.hpp"

namespace arena::referee::server {

struct Participant {
  std::int64_t id = 0;
  /// The roster's id, or else its email or name.
  std::string key;
  std::string name;
  std::string email;
  std::string pseudonym;
  bool has_token = false;
};

/// The public set, which every submission plays, or the hidden one.
enum class Round { open, final };

/// A submission without its content.
struct Upload {
  std::int64_t id = 0;
  std::int64_t participant = 0;
  Moment received = 0;
  std::string file_name;
};

/// How a submission's round ended.
struct Judgement {
  /// Its entrant in the round's run folder.
  std::int64_t entrant = 0;
  /// Names the conditions and the set, then for a failure the software. When they change, it is played again.
  std::string signature;
  /// JSON for its owner.
  std::string summary;
};

/// What the organiser can change while the server runs.
enum class Switch { frozen, unfrozen, closed, released };

/// Who may submit, and all that they have submitted: server.sqlite. A write is on the disk when its call returns.
/// Safe from any thread, and beside other processes.
class Ledger {
 public:
  explicit Ledger(const std::filesystem::path& folder);
  static bool exists(const std::filesystem::path& folder);

  std::vector<Participant> participants() const;
  Participant participant(std::int64_t id) const;
  /// Adds the participant, or updates the one with that key.
  void enrol(const Participant& participant);
  /// Keeps only its hash. An empty token revokes.
  void set_token(const std::string& key, const std::string& token);
  std::optional<Participant> holder_of(const std::string& token) const;

  /// Empty if the participant already has `quota` uploads in the last day.
  std::optional<Upload> accept(std::int64_t participant, const std::string& file_name, const std::string& content,
                               Moment received, std::size_t quota);
  std::size_t uploads_in_last_day(std::int64_t participant) const;
  /// Oldest first; everyone's if `participant` is 0.
  std::vector<Upload> uploads(std::int64_t participant = 0) const;
  std::optional<Upload> upload(std::int64_t id) const;
  std::string content(const Upload& upload) const;

  void record(const Upload& upload, Round round, const Judgement& judgement);
  std::optional<Judgement> judgement(const Upload& upload, Round round) const;

  /// Those of an entrant in the round's run folder.
  void forget_judgements(Round round, std::int64_t entrant);

  void set(Switch which, std::optional<Moment> when);
  std::optional<Moment> when(Switch which) const;

  /// Runs `writes` as one change.
  template <class Writes>
  void atomically(Writes writes) {
    const std::scoped_lock lock(mutex_);
    Transaction transaction(database_);
    writes();
    transaction.commit();
  }

 private:
  mutable std::recursive_mutex mutex_;
  Database database_;
};

/// Where the tournament stands, by its rules and the organiser's switches.
struct Phase {
  /// The last moment at which a submission counts.
  std::optional<Moment> deadline;
  bool open = true;
  std::optional<Moment> frozen_at;
  bool released = false;

  bool operator==(const Phase&) const = default;
};

Phase phase_now(const Rules& rules, const Ledger& ledger);

/// Each participant's last upload that was received by `cutoff`.
std::vector<Upload> last_of_each(const std::vector<Upload>& oldest_first, std::optional<Moment> cutoff);

}  // namespace arena::referee::server
