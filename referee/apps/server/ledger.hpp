#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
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
  /// The organiser's reason, which may be empty.
  std::optional<std::string> disqualified;
  /// The roster's other student numbers and logins, each of one line.
  std::vector<std::string> other_ids;
};

/// The public sets, which every upload plays, or the hidden one.
enum class Round { open, final };

/// A submission or a try, without its content.
struct Upload {
  std::int64_t id = 0;
  std::int64_t participant = 0;
  Moment received = 0;
  std::string file_name;
  bool is_try = false;
  bool cancelled = false;
  /// Empty until that is known.
  std::optional<bool> builds;
  /// The machine's software when that was found out.
  std::string built_with;

  std::string called() const { return "submission " + std::to_string(id); }
};

/// Who an upload, or one of the organiser's agents, is in one stage's run folder, and whom it meets there.
struct Appearance {
  std::int64_t entrant = 0;
  /// Meeting by meeting, an entrant for each of the other seats.
  std::vector<std::int64_t> rivals;
  /// The stage's, when those were chosen.
  std::string signature;
};

/// How an upload's round ended.
struct Judgement {
  /// Its entrant in the run folder of the round's first stage.
  std::int64_t entrant = 0;
  /// Names the conditions and the set, then for a failure the software. When they change, it is played again.
  std::string signature;
  /// JSON for its owner.
  std::string summary;
};

/// What the organiser can change while the server runs.
enum class Switch { frozen, unfrozen, closed, released };

struct LoggedAction {
  Moment time = 0;
  std::string actor;
  std::string action;
  std::string subject;
};

/// Who may submit, and all that they have submitted: server.sqlite. A write is on the disk when its call returns.
/// Safe from any thread, and beside other processes.
class Ledger {
 public:
  explicit Ledger(const std::filesystem::path& folder);
  static bool exists(const std::filesystem::path& folder);

  // People. Of a token only its hash is kept, and an empty one revokes.

  std::vector<Participant> participants() const;
  std::optional<Participant> find_participant(std::int64_t id) const;
  Participant participant(std::int64_t id) const { return find_participant(id).value(); }
  /// Adds the participant, or updates the one with that key.
  void enrol(const Participant& participant);
  void set_token(const std::string& key, const std::string& token);
  std::optional<Participant> holder_of(const std::string& token) const;
  void set_disqualified(std::int64_t participant, const std::optional<std::string>& reason);

  std::vector<std::string> organisers() const;
  void set_organiser_token(const std::string& name, const std::string& token);
  std::optional<std::string> organiser_with(const std::string& token) const;

  // Uploads

  /// Gives it its id. `resend_key` may be empty. A try takes the content of its owner's earlier ones away.
  Upload accept(Upload upload, const std::string& content, const std::string& resend_key);
  std::optional<Upload> sent_with(std::int64_t participant, const std::string& resend_key) const;
  /// When each of their submissions of the last day came, oldest first.
  std::vector<Moment> quota_used(std::int64_t participant) const;
  /// Each of these two is oldest first.
  std::vector<Upload> submissions(std::int64_t participant) const;
  std::vector<Upload> tries(std::int64_t participant) const;
  std::optional<Upload> upload(std::int64_t id) const;
  std::string content(const Upload& upload) const;
  void set_builds(const Upload& upload, bool builds, const std::string& software);
  void cancel(const Upload& upload);
  void remove_try(const Upload& upload);

  /// With no submission, it takes an earlier choice back.
  void choose(std::int64_t participant, std::optional<std::int64_t> submission, Moment since);
  std::optional<std::int64_t> chosen(std::int64_t participant, std::optional<Moment> as_of) const;

  void record(const Upload& upload, const std::string& stage, const Appearance& appearance);
  std::optional<Appearance> appearance(const Upload& upload, const std::string& stage) const;
  std::optional<Upload> appearing_as(std::int64_t entrant, const std::string& stage) const;
  std::vector<std::int64_t> entrants_of(const std::string& stage) const;
  void forget_appearances(const std::string& stage);

  void record(const Upload& upload, Round round, const Judgement& judgement);
  std::optional<Judgement> judgement(const Upload& upload, Round round) const;
  std::vector<std::int64_t> entrants_of(Round round) const;
  void forget_judgements(Round round);

  // The organiser

  void set(Switch which, std::optional<Moment> when);
  std::optional<Moment> when(Switch which) const;

  void log(const std::string& actor, const std::string& action, const std::string& subject = "");
  /// Newest first.
  std::vector<LoggedAction> actions(std::size_t most = INT64_MAX) const;
  /// Grows with each action, whichever process logs it.
  std::int64_t revision() const;

  /// Runs `writes` as one change, or as part of the one that is under way.
  void atomically(const std::function<void()>& writes);

 private:
  /// `condition` is SQL, with `values` for its parameters.
  template <class... Values>
  std::vector<Upload> uploads_where(std::string_view condition, const Values&... values) const;
  std::vector<std::int64_t> integers(std::string_view query, std::string_view value) const;

  mutable std::recursive_mutex mutex_;
  Database database_;
  bool in_transaction_ = false;
};

}  // namespace arena::referee::server
