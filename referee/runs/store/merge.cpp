// Joining shards.
#include <algorithm>
#include <ranges>

#include "arena/core/errors.hpp"
#include "arena/core/mapped.hpp"
#include "referee/runs/store/checksums.hpp"
#include "referee/runs/store/store.hpp"

namespace arena::referee {

void Store::merge(const Store& shard) {
  const std::scoped_lock lock(mutex_, shard.mutex_);
  if (const auto difference = tournament_difference(*this, shard)) {
    throw InputError(shard.folder(), 0, "this is a shard of another tournament: " + *difference);
  }
  Transaction transaction(database_);
  const std::size_t seats = info().plan.seats;
  std::vector<StoredEntrant> theirs = shard.recorded_entrants();
  // Each `seats` of them in a row then play together.
  if (seats > 1) {
    std::ranges::sort(theirs, {}, [&](const StoredEntrant& hand) {
      const Chair chair = shard.chair_of(hand.id);
      return std::pair(chair.pairing, chair.rotation);
    });
  }
  const auto ours = mapped(theirs, [&](const StoredEntrant& their) { return enrol(their); });
  Statement skip = database_.prepare("UPDATE lineup SET skip_reason = ? WHERE position = ?");
  Statement skips = shard.database_.prepare("SELECT skip_reason, position FROM lineup WHERE skip_reason IS NOT NULL");
  while (skips.next()) skip.with(skips.bytes(0), skips.integer(1)).run();

  Statement lined_up = database_.prepare("SELECT instance FROM lineup WHERE position = ?");
  Statement add_data = database_.prepare(instance_data_table.insertion("IGNORE"));
  Statement result = database_.prepare(
      "SELECT 1 FROM records WHERE conditions = ? AND instance = ? AND entrant = ? AND verdict != 'referee_error'");
  Statement add = database_.prepare(record_table.insertion("REPLACE"));
  // What is damaged stays behind, and so counts as missing.
  Statement instance = shard.database_.prepare(fmt::format(
      "SELECT position, l.instance, data FROM lineup l CROSS JOIN instance_data d ON d.instance = l.instance WHERE {} "
      "ORDER BY position",
      instance_data_table.is_sound("d", shard.version_)));
  Statement record = shard.database_.prepare(
      fmt::format("SELECT verdict, score, cpu_seconds, metrics, detail, log, actions, {}, {} FROM records r "
                  "WHERE conditions = ? AND instance = ? AND entrant = ? AND {}",
                  shard.version_ < 2 ? "x''" : "software", late_columns(shard.version_),
                  record_table.is_sound("r", shard.version_)));
  while (instance.next()) {
    const std::int64_t instance_id = lined_up.with(instance.integer(0)).first_integer().value();
    add_data.with(instance_id, Blob{instance.bytes(2)}).run();
    const auto is_here = [&](std::size_t i) { return result.with(conditions_id_, instance_id, ours[i]).next(); };
    // Leaves `record` on its row.
    const auto actions_of = [&](std::size_t i) {
      const bool found = record.with(shard.conditions_id_, instance.integer(1), theirs[i].id).next();
      return found ? shard.shared_actions_.find(record.bytes(6)) : std::nullopt;
    };
    const auto is_there = [&](std::size_t i) { return actions_of(i).has_value(); };
    for (std::size_t first = 0; first + seats <= theirs.size(); first += seats) {
      // A result that is already here stands, so a repeated shard changes nothing. Two plays of a match never mix.
      const auto match = std::views::iota(first, first + seats);
      if (std::ranges::all_of(match, is_here) || (seats > 1 && !std::ranges::all_of(match, is_there))) continue;
      for (const std::size_t i : match) {
        const std::optional<std::string> log = actions_of(i);
        if (!log) continue;
        add.with(conditions_id_, instance_id, ours[i], record.bytes(0), record.real(1), record.real(2),
                 Blob{record.bytes(3)}, record.bytes(4), Blob{record.bytes(5)}, Blob{shared_actions_.keep(*log)},
                 Blob{record.bytes(7)}, Blob{record.bytes(8)}, Blob{record.bytes(9)})
            .run();
      }
    }
  }
  transaction.commit();
}

void Store::begin_like(const Store& shard) {
  const std::scoped_lock lock(mutex_, shard.mutex_);
  Lineup lineup;
  lineup.size = shard.lineup_size();
  Statement entry =
      shard.database_.prepare("SELECT name, origin FROM lineup JOIN instances ON id = instance WHERE position = ?");
  lineup.at = [&](std::size_t position) {
    if (!entry.with(position).next()) throw InputError(shard.folder(), 0, "this run's list of instances is damaged");
    return Lineup::Entry{entry.text(0), entry.text(1)};
  };
  for (Statement file = shard.database_.prepare("SELECT name, reason FROM unreadable ORDER BY position");
       file.next();) {
    lineup.unreadable.push_back({file.text(0), file.text(1)});
  }
  RunInfo whole = shard.info();
  whole.shard = {};
  std::vector<StoredEntrant> entrants = shard.entrants();
  begin(whole, lineup, entrants);
  forget_damaged();
}

std::optional<std::string> tournament_difference(const Store& one, const Store& other) {
  const RunInfo& a = one.info();
  const RunInfo& b = other.info();
  if (a.conditions.game != b.conditions.game) return "its game differs";
  if (a.conditions.rules != b.conditions.rules) return "its game's rules differ";
  if (a.secret_fingerprint != b.secret_fingerprint) return "its secret differs";
  if (a.set_fingerprint != b.set_fingerprint) return "its instances or seed differ";
  if (to_stored(a.conditions) != to_stored(b.conditions)) return "its settings or limits differ";

  if (a.plan != b.plan) return "its pairing differs";

  const auto versions = [](const Store& store) {
    std::vector<std::vector<std::string>> all;
    for (const StoredEntrant& entrant : store.entrants())
      all.push_back({entrant.name, entrant.fingerprint, to_stored(entrant.params)});
    // Only hosts and seeds are known by their order.
    const Scheme scheme = store.info().plan.scheme;
    if (scheme != Scheme::gauntlet && scheme != Scheme::knockout) std::ranges::sort(all);
    return all;
  };
  if (versions(one) != versions(other)) return "its entrants, their code or their params differ";
  return std::nullopt;
}

}  // namespace arena::referee
