// Opening a run folder: its lock, its schema and its current tournament.
#include "referee/runs/store/store.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <array>
#include <cstring>

#include "arena/core/errors.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/runs/store/checksums.hpp"

namespace arena::referee {
namespace {

constexpr const char* database_name = "run.sqlite";

constexpr std::array run_steps = {R"(
  CREATE TABLE conditions (id INTEGER PRIMARY KEY, json TEXT NOT NULL UNIQUE);
  CREATE TABLE entrants (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, fingerprint TEXT NOT NULL, params TEXT NOT NULL, kind TEXT NOT NULL,
    confined INTEGER NOT NULL, UNIQUE (name, fingerprint, params));
  CREATE TABLE instances (id INTEGER PRIMARY KEY, name TEXT NOT NULL, origin BLOB NOT NULL, UNIQUE (name, origin));
  CREATE TABLE instance_data (instance INTEGER PRIMARY KEY REFERENCES instances, data BLOB NOT NULL);
  CREATE TABLE records (
    conditions INTEGER NOT NULL REFERENCES conditions, instance INTEGER NOT NULL REFERENCES instances,
    entrant INTEGER NOT NULL REFERENCES entrants, verdict TEXT NOT NULL, score REAL NOT NULL, cpu_seconds REAL NOT NULL,
    metrics BLOB NOT NULL, detail TEXT NOT NULL, log BLOB NOT NULL, actions BLOB NOT NULL,
    UNIQUE (conditions, instance, entrant));
  -- A row for each time that a tournament was begun. The last is the current one, which the next three tables describe.
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY, conditions INTEGER NOT NULL REFERENCES conditions, title TEXT NOT NULL,
    set_fingerprint TEXT NOT NULL, secret_fingerprint TEXT NOT NULL, shard_index INTEGER NOT NULL,
    shard_count INTEGER NOT NULL, confinement TEXT NOT NULL, version TEXT NOT NULL,
    begun TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP);
  CREATE TABLE roster (position INTEGER PRIMARY KEY, entrant INTEGER NOT NULL REFERENCES entrants);
  CREATE TABLE lineup (position INTEGER PRIMARY KEY, instance INTEGER NOT NULL REFERENCES instances, skip_reason TEXT);
  CREATE TABLE unreadable (position INTEGER PRIMARY KEY, name TEXT NOT NULL, reason TEXT NOT NULL);
)",
                                  R"(
  -- For a failure: which software the machine had. It is empty where that is not known.
  ALTER TABLE records ADD COLUMN software BLOB NOT NULL DEFAULT x'';
  ALTER TABLE records ADD COLUMN checksum INTEGER;
  ALTER TABLE instance_data ADD COLUMN checksum INTEGER;
  ALTER TABLE runs ADD COLUMN checksum INTEGER;
  UPDATE records SET checksum = checksum(
    conditions, instance, entrant, verdict, score, cpu_seconds, metrics, detail, log, actions, software);
  UPDATE instance_data SET checksum = checksum(instance, data);
  UPDATE runs SET checksum = checksum(
    conditions, title, set_fingerprint, secret_fingerprint, shard_index, shard_count, confinement, version);
)",
                                  R"(
  CREATE TABLE shared_actions (reference BLOB PRIMARY KEY, log BLOB NOT NULL);
)",
                                  R"(
  ALTER TABLE records ADD COLUMN log_spans BLOB NOT NULL DEFAULT x'';
  -- A damaged record must go on failing its checksum.
  UPDATE records SET checksum = checksum(
    conditions, instance, entrant, verdict, score, cpu_seconds, metrics, detail, log, actions, software, log_spans)
  WHERE checksum IS checksum(
    conditions, instance, entrant, verdict, score, cpu_seconds, metrics, detail, log, actions, software);
)",
                                  R"(
  ALTER TABLE records ADD COLUMN drawings BLOB NOT NULL DEFAULT x'';
  UPDATE records SET checksum = checksum(
    conditions, instance, entrant, verdict, score, cpu_seconds, metrics, detail, log, actions, software, log_spans,
    drawings)
  WHERE checksum IS checksum(
    conditions, instance, entrant, verdict, score, cpu_seconds, metrics, detail, log, actions, software, log_spans);
)",
                                  R"(
  -- These describe the current tournament, if its game has several seats. A pairing has a row of `hands` for each seat
  -- of each rotation, or for a bye one with no hand. `player` is a position in `roster`.
  CREATE TABLE plan (scheme TEXT NOT NULL, seats INTEGER NOT NULL, hosts INTEGER NOT NULL, rounds INTEGER NOT NULL);
  CREATE TABLE hands (
    position INTEGER PRIMARY KEY, round INTEGER NOT NULL, player INTEGER NOT NULL, hand INTEGER REFERENCES entrants);
)"};
constexpr Schema run_schema{0x4172656E, run_steps};

std::filesystem::path database_in(const std::filesystem::path& folder, Store::Access access) {
  if (folder.filename() == database_name) throw InputError(folder, 0, "name the folder that holds this file");
  if (access == Store::Access::read && !Store::exists(folder)) {
    throw InputError(folder, 0, fmt::format("this is no run folder: it has no {}", database_name));
  }
  return folder / database_name;
}

}  // namespace

bool Store::exists(const std::filesystem::path& folder) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(folder / database_name, ignored);
}

Store::Store(std::filesystem::path folder, Access access, Check check)
    : folder_(std::move(folder)),
      access_(access),
      writer_lock_(access == Access::write ? lock_folder(folder_, ".lock") : Descriptor()),
      database_(database_in(folder_, access), access == Access::write) {
  if (access == Access::read) database_.execute("BEGIN");
  if (access == Access::write) {
    if (check == Check::needed) database_.check_structure(run_schema);
    database_.upgrade(run_schema);
    database_.use_write_ahead_log();
  }
  version_ = database_.version(run_schema);
  if (version_ > 0) load_current();
}

void Store::set_aside_if_damaged(const fs::path& folder) {
  if (!exists(folder)) return;
  try {
    const Store store(folder, Access::write);
    if (store.current()) store.entrants();
  } catch (const DamagedFile& damage) {
    const Descriptor lock = lock_folder(folder, ".lock");
    fs::path aside = folder / "damaged.sqlite";
    while (fs::exists(aside)) aside += "~";
    for (const char* suffix : {"-wal", "-shm", "-journal", ""}) {
      const std::string file = (folder / database_name).string() + suffix;
      if (fs::exists(file)) fs::rename(file, aside.string() + suffix);
    }
    print_warning(fmt::format("{}; it is now {}, and its episodes are played again", damage.what(), aside.string()));
  }
}

Store::~Store() {
  if (access_ != Access::write) return;
  // At rest the run is one file, which opens from a read-only or network folder too. An open reader prevents this.
  database_.set_patience(0);
  database_.try_execute("PRAGMA journal_mode = DELETE");
}

void Store::load_current() {
  Statement run = database_.prepare(
      "SELECT c.id, title, c.json, set_fingerprint, secret_fingerprint, shard_index, shard_count, confinement, " +
      run_table.is_sound("runs", version_) +
      " FROM runs LEFT JOIN conditions c ON c.id = runs.conditions ORDER BY runs.id DESC LIMIT 1");
  if (!run.next()) return;
  if (run.is_null(0) || run.integer(8) == 0) throw DamagedFile(folder_ / database_name, 0, "its settings are damaged");
  conditions_id_ = run.integer(0);
  const Shard shard{static_cast<std::size_t>(run.integer(5)), std::max<std::size_t>(1, run.integer(6))};
  current_ = RunInfo{run.text(1), stored_conditions(run.bytes(2)), run.text(3), run.text(4), shard, run.text(7)};
  load_pairings();
}

const RunInfo& Store::info() const {
  if (!current_) throw InputError(folder_, 0, "this run was stopped before it began; run its command again");
  return *current_;
}

}  // namespace arena::referee
