#include "referee/apps/server/ledger.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "arena/core/hash.hpp"
#include "arena/core/mapped.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee::server {
namespace {

constexpr const char* ledger_name = "server.sqlite";

constexpr std::array ledger_steps = {R"(
  CREATE TABLE participants (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL, email TEXT NOT NULL,
    pseudonym TEXT NOT NULL UNIQUE, token_hash TEXT UNIQUE);
  CREATE TABLE submissions (
    id INTEGER PRIMARY KEY, participant INTEGER NOT NULL REFERENCES participants, received INTEGER NOT NULL,
    file_name TEXT NOT NULL, content BLOB NOT NULL);
  CREATE INDEX submissions_of_participant ON submissions (participant, received, file_name);
  CREATE TABLE judgements (
    submission INTEGER NOT NULL REFERENCES submissions, round TEXT NOT NULL, entrant INTEGER NOT NULL,
    signature TEXT NOT NULL, summary TEXT NOT NULL, PRIMARY KEY (submission, round));
  CREATE TABLE switches (name TEXT PRIMARY KEY, since INTEGER NOT NULL);
)"};
constexpr Schema ledger_schema{0x41725376, ledger_steps};

constexpr std::string_view select_participants =
    "SELECT id, key, name, email, pseudonym, token_hash IS NOT NULL FROM participants ";
constexpr std::string_view select_uploads = "SELECT id, participant, received, file_name FROM submissions ";

Participant participant_in(const Statement& row) {
  return {row.integer(0), row.text(1), row.text(2), row.text(3), row.text(4), row.integer(5) != 0};
}
Upload upload_in(const Statement& row) { return {row.integer(0), row.integer(1), row.integer(2), row.text(3)}; }

std::string_view stored_name(Round round) { return round == Round::open ? "public" : "final"; }
std::string_view stored_name(Switch which) {
  return std::array{"frozen", "unfrozen", "closed", "released"}.at(static_cast<std::size_t>(which));
}

/// A token is 128 random bits, so a fast hash without salt hides it.
std::string token_hash(const std::string& token) { return to_hex(hash_of({"token", token})); }

std::filesystem::path private_file_in(const std::filesystem::path& folder) {
  make_private_folder(folder);
  return folder / ledger_name;
}

std::optional<Moment> earliest(std::optional<Moment> a, std::optional<Moment> b) {
  if (a && b) return std::min(a, b);
  return a ? a : b;
}

}  // namespace

Ledger::Ledger(const std::filesystem::path& folder) : database_(private_file_in(folder), true) {
  database_.close_to_others();
  database_.upgrade(ledger_schema);
  database_.use_write_ahead_log();
  database_.execute("PRAGMA synchronous = FULL");
}

bool Ledger::exists(const std::filesystem::path& folder) {
  std::error_code ignored;
  return std::filesystem::exists(folder / ledger_name, ignored);
}

std::vector<Participant> Ledger::participants() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Participant> all;
  for (Statement row = database_.prepare(std::string(select_participants) + "ORDER BY id"); row.next();)
    all.push_back(participant_in(row));
  return all;
}

Participant Ledger::participant(std::int64_t id) const {
  const std::scoped_lock lock(mutex_);
  Statement row = database_.prepare(std::string(select_participants) + "WHERE id = ?");
  if (!row.with(id).next()) throw std::runtime_error("a submission has no participant");
  return participant_in(row);
}

void Ledger::enrol(const Participant& participant) {
  const std::scoped_lock lock(mutex_);
  database_
      .prepare(
          "INSERT INTO participants (key, name, email, pseudonym) VALUES (?, ?, ?, ?) "
          "ON CONFLICT (key) DO UPDATE SET name = excluded.name, email = excluded.email")
      .with(participant.key, participant.name, participant.email, participant.pseudonym)
      .run();
}

void Ledger::set_token(const std::string& key, const std::string& token) {
  const std::scoped_lock lock(mutex_);
  database_.prepare("UPDATE participants SET token_hash = nullif(?, '') WHERE key = ?")
      .with(token.empty() ? "" : token_hash(token), key)
      .run();
}

std::optional<Participant> Ledger::holder_of(const std::string& token) const {
  const std::scoped_lock lock(mutex_);
  Statement row = database_.prepare(std::string(select_participants) + "WHERE token_hash = ?");
  return row.with(token_hash(token)).next() ? std::optional(participant_in(row)) : std::nullopt;
}

std::optional<Upload> Ledger::accept(std::int64_t participant, const std::string& file_name, const std::string& content,
                                     Moment received, std::size_t quota) {
  const std::scoped_lock lock(mutex_);
  if (uploads_in_last_day(participant) >= quota) return std::nullopt;
  Statement add = database_.prepare(
      "INSERT INTO submissions (participant, received, file_name, content) VALUES (?, ?, ?, ?) RETURNING id");
  return Upload{add.with(participant, received, file_name, Blob{content}).first_integer().value(), participant,
                received, file_name};
}

std::size_t Ledger::uploads_in_last_day(std::int64_t participant) const {
  const std::scoped_lock lock(mutex_);
  Statement count = database_.prepare("SELECT count(*) FROM submissions WHERE participant = ? AND received > ?");
  return count.with(participant, now() - seconds_a_day).first_integer().value();
}

std::vector<Upload> Ledger::uploads(std::int64_t participant) const {
  const std::scoped_lock lock(mutex_);
  std::vector<Upload> all;
  Statement row = database_.prepare(std::string(select_uploads) + "WHERE participant BETWEEN ? AND ? ORDER BY id");
  for (row.with(participant, participant == 0 ? INT64_MAX : participant); row.next();) all.push_back(upload_in(row));
  return all;
}

std::optional<Upload> Ledger::upload(std::int64_t id) const {
  const std::scoped_lock lock(mutex_);
  Statement row = database_.prepare(std::string(select_uploads) + "WHERE id = ?");
  return row.with(id).next() ? std::optional(upload_in(row)) : std::nullopt;
}

std::string Ledger::content(const Upload& upload) const {
  const std::scoped_lock lock(mutex_);
  Statement row = database_.prepare("SELECT content FROM submissions WHERE id = ?");
  return row.with(upload.id).next() ? row.text(0) : "";
}

void Ledger::record(const Upload& upload, Round round, const Judgement& judgement) {
  const std::scoped_lock lock(mutex_);
  database_.prepare("INSERT OR REPLACE INTO judgements VALUES (?, ?, ?, ?, ?)")
      .with(upload.id, stored_name(round), judgement.entrant, judgement.signature, judgement.summary)
      .run();
}

std::optional<Judgement> Ledger::judgement(const Upload& upload, Round round) const {
  const std::scoped_lock lock(mutex_);
  Statement row =
      database_.prepare("SELECT entrant, signature, summary FROM judgements WHERE submission = ? AND round = ?");
  if (!row.with(upload.id, stored_name(round)).next()) return std::nullopt;
  return Judgement{row.integer(0), row.text(1), row.text(2)};
}

void Ledger::forget_judgements(Round round, std::int64_t entrant) {
  const std::scoped_lock lock(mutex_);
  database_.prepare("DELETE FROM judgements WHERE round = ? AND entrant = ?").with(stored_name(round), entrant).run();
}

void Ledger::set(Switch which, std::optional<Moment> when) {
  const std::scoped_lock lock(mutex_);
  if (when)
    return database_.prepare("INSERT OR IGNORE INTO switches VALUES (?, ?)").with(stored_name(which), *when).run();
  database_.prepare("DELETE FROM switches WHERE name = ?").with(stored_name(which)).run();
}

std::optional<Moment> Ledger::when(Switch which) const {
  const std::scoped_lock lock(mutex_);
  return database_.prepare("SELECT since FROM switches WHERE name = ?").with(stored_name(which)).first_integer();
}

Phase phase_now(const Rules& rules, const Ledger& ledger) {
  const std::optional<Moment> closed = ledger.when(Switch::closed);
  const std::optional<Moment> unfrozen = ledger.when(Switch::unfrozen);
  Phase phase{.deadline = earliest(rules.deadline, closed)};
  phase.open = !closed && (!rules.deadline || now() <= *rules.deadline);
  phase.released = !phase.open && ledger.when(Switch::released);
  const bool scheduled = rules.freeze && *rules.freeze <= now() && (!unfrozen || *unfrozen < *rules.freeze);
  if (!phase.released) phase.frozen_at = earliest(ledger.when(Switch::frozen), scheduled ? rules.freeze : std::nullopt);
  return phase;
}

std::vector<Upload> last_of_each(const std::vector<Upload>& oldest_first, std::optional<Moment> cutoff) {
  std::map<std::int64_t, Upload> last;
  for (const Upload& upload : oldest_first) {
    if (!cutoff || upload.received <= *cutoff) last[upload.participant] = upload;
  }
  return mapped(last, [](const auto& entry) { return entry.second; });
}

}  // namespace arena::referee::server
