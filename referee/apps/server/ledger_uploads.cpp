#include <fmt/core.h>

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"
#include "referee/apps/server/ledger.hpp"

namespace arena::referee::server {
namespace {

std::string_view round_name(Round round) { return round == Round::open ? "public" : "final"; }

std::optional<Upload> first_of(const std::vector<Upload>& uploads) {
  return uploads.empty() ? std::nullopt : std::optional(uploads.front());
}

}  // namespace

template <class... Values>
std::vector<Upload> Ledger::uploads_where(std::string_view condition, const Values&... values) const {
  const std::scoped_lock lock(mutex_);
  Statement row = database_.prepare(
      fmt::format("SELECT id, participant, received, file_name, is_try, cancelled, builds, built_with FROM submissions "
                  "CROSS JOIN states ON submission = id WHERE {} ORDER BY id",
                  condition));
  std::vector<Upload> found;
  for (row.with(values...); row.next();) {
    found.push_back({row.integer(0), row.integer(1), row.integer(2), row.text(3), row.integer(4) != 0,
                     row.integer(5) != 0, row.is_null(6) ? std::nullopt : std::optional(row.integer(6) != 0),
                     row.text(7)});
  }
  return found;
}

std::vector<std::int64_t> Ledger::integers(std::string_view query, std::string_view value) const {
  const std::scoped_lock lock(mutex_);
  Statement row = database_.prepare(query);
  std::vector<std::int64_t> found;
  for (row.with(value); row.next();) found.push_back(row.integer(0));
  return found;
}

Upload Ledger::accept(Upload upload, const std::string& content, const std::string& resend_key) {
  atomically([&] {
    if (const std::vector<Upload> earlier = tries(upload.participant); upload.is_try && !earlier.empty())
      database_.prepare("UPDATE submissions SET content = x'' WHERE id = ?").with(earlier.back().id).run();
    upload.id =
        database_
            .prepare(
                "INSERT INTO submissions (participant, received, file_name, content) VALUES (?, ?, ?, ?) RETURNING id")
            .with(upload.participant, upload.received, upload.file_name, Blob{content})
            .first_integer()
            .value();
    database_.prepare("INSERT INTO states (submission, is_try, resend_key) VALUES (?, ?, nullif(?, ''))")
        .with(upload.id, upload.is_try, resend_key)
        .run();
  });
  return upload;
}

std::optional<Upload> Ledger::sent_with(std::int64_t participant, const std::string& resend_key) const {
  return first_of(uploads_where("participant = ? AND resend_key = ?", participant, resend_key));
}

std::vector<Moment> Ledger::quota_used(std::int64_t participant) const {
  return mapped(uploads_where("participant = ? AND received > ? AND NOT is_try", participant, now() - seconds_a_day),
                &Upload::received);
}

std::vector<Upload> Ledger::submissions(std::int64_t participant) const {
  return uploads_where("participant = ? AND NOT is_try", participant);
}

std::vector<Upload> Ledger::tries(std::int64_t participant) const {
  return uploads_where("participant = ? AND is_try", participant);
}

std::optional<Upload> Ledger::upload(std::int64_t id) const { return first_of(uploads_where("id = ?", id)); }

std::string Ledger::content(const Upload& upload) const {
  const std::scoped_lock lock(mutex_);
  Statement row = database_.prepare("SELECT content FROM submissions WHERE id = ?");
  return row.with(upload.id).next() ? row.text(0) : "";
}

void Ledger::set_builds(const Upload& upload, bool builds, const std::string& software) {
  const std::scoped_lock lock(mutex_);
  database_.prepare("UPDATE states SET builds = ?, built_with = ? WHERE submission = ?")
      .with(builds, software, upload.id)
      .run();
}

void Ledger::cancel(const Upload& upload) {
  const std::scoped_lock lock(mutex_);
  database_.prepare("UPDATE states SET cancelled = 1 WHERE submission = ?").with(upload.id).run();
}

void Ledger::remove_try(const Upload& upload) {
  atomically([&] {
    for (const char* table : {"judgements", "appearances", "states"})
      database_.prepare(fmt::format("DELETE FROM {} WHERE submission = ?", table)).with(upload.id).run();
    database_.prepare("DELETE FROM submissions WHERE id = ?").with(upload.id).run();
  });
}

void Ledger::choose(std::int64_t participant, std::optional<std::int64_t> submission, Moment since) {
  const std::scoped_lock lock(mutex_);
  database_.prepare("INSERT INTO choices (participant, since, submission) VALUES (?, ?, nullif(?, 0))")
      .with(participant, since, submission.value_or(0))
      .run();
}

std::optional<std::int64_t> Ledger::chosen(std::int64_t participant, std::optional<Moment> as_of) const {
  const std::scoped_lock lock(mutex_);
  Statement row =
      database_.prepare("SELECT submission FROM choices WHERE participant = ? AND since <= ? ORDER BY id DESC LIMIT 1");
  const bool found = row.with(participant, as_of.value_or(INT64_MAX)).next() && !row.is_null(0);
  return found ? std::optional(row.integer(0)) : std::nullopt;
}

void Ledger::record(const Upload& upload, const std::string& stage, const Appearance& appearance) {
  const std::scoped_lock lock(mutex_);
  const std::string rivals = join(mapped(appearance.rivals, [](std::int64_t id) { return std::to_string(id); }), " ");
  database_.prepare("INSERT OR REPLACE INTO appearances VALUES (?, ?, ?, ?, ?)")
      .with(upload.id, stage, appearance.entrant, rivals, appearance.signature)
      .run();
}

std::optional<Appearance> Ledger::appearance(const Upload& upload, const std::string& stage) const {
  const std::scoped_lock lock(mutex_);
  Statement row =
      database_.prepare("SELECT entrant, rivals, signature FROM appearances WHERE submission = ? AND stage = ?");
  if (!row.with(upload.id, stage).next()) return std::nullopt;
  const auto id_in = [](std::string_view word) { return parse_integer(word).value_or(0); };
  return Appearance{row.integer(0), mapped(split(row.bytes(1)), id_in), row.text(2)};
}

std::optional<Upload> Ledger::appearing_as(std::int64_t entrant, const std::string& stage) const {
  return first_of(
      uploads_where("id IN (SELECT a.submission FROM appearances a WHERE stage = ? AND entrant = ?)", stage, entrant));
}

std::vector<std::int64_t> Ledger::entrants_of(const std::string& stage) const {
  return integers("SELECT DISTINCT entrant FROM appearances WHERE stage = ?", stage);
}

void Ledger::forget_appearances(const std::string& stage) {
  const std::scoped_lock lock(mutex_);
  database_.prepare("DELETE FROM appearances WHERE stage = ?").with(stage).run();
}

void Ledger::record(const Upload& upload, Round round, const Judgement& judgement) {
  const std::scoped_lock lock(mutex_);
  database_.prepare("INSERT OR REPLACE INTO judgements VALUES (?, ?, ?, ?, ?)")
      .with(upload.id, round_name(round), judgement.entrant, judgement.signature, judgement.summary)
      .run();
}

std::optional<Judgement> Ledger::judgement(const Upload& upload, Round round) const {
  const std::scoped_lock lock(mutex_);
  Statement row =
      database_.prepare("SELECT entrant, signature, summary FROM judgements WHERE submission = ? AND round = ?");
  if (!row.with(upload.id, round_name(round)).next()) return std::nullopt;
  return Judgement{row.integer(0), row.text(1), row.text(2)};
}

std::vector<std::int64_t> Ledger::entrants_of(Round round) const {
  return integers("SELECT DISTINCT entrant FROM judgements WHERE round = ?", round_name(round));
}

void Ledger::forget_judgements(Round round) {
  const std::scoped_lock lock(mutex_);
  database_.prepare("DELETE FROM judgements WHERE round = ?").with(round_name(round)).run();
}

}  // namespace arena::referee::server
