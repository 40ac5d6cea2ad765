// Forgetting the records that no longer count, so that they are played again.
#include <fmt/core.h>

#include "referee/base/system/terminal.hpp"
#include "referee/runs/store/checksums.hpp"
#include "referee/runs/store/store.hpp"

namespace arena::referee {

std::set<std::int64_t> Store::forget_damaged() {
  const std::scoped_lock lock(mutex_);
  Transaction transaction(database_);
  shared_actions_.prune();
  std::set<std::int64_t> losers;
  std::size_t count = 0;
  Statement record = database_.prepare(fmt::format("DELETE FROM records WHERE NOT {} OR {} RETURNING entrant",
                                                   record_table.is_sound("records"), SharedActions::is_lost));
  for (; record.next(); ++count) losers.insert(record.integer(0));
  Statement instance = database_.prepare(
      fmt::format("DELETE FROM instance_data WHERE NOT {} RETURNING 1", instance_data_table.is_sound("instance_data")));
  while (instance.next()) ++count;
  transaction.commit();
  if (count > 0)
    print_warning(
        fmt::format("{}: dropped {}, to be played again", folder_.string(), counted(count, "damaged record")));
  return losers;
}

void Store::forget_stale_failures(const std::vector<StoredEntrant>& enrolled) {
  const std::scoped_lock lock(mutex_);
  Transaction transaction(database_);
  Statement forget = database_.prepare(fmt::format(
      "DELETE FROM records WHERE conditions = ?1 AND instance IN (SELECT instance FROM lineup) AND entrant IN {} AND "
      "verdict IN ('time_limit', 'memory_limit', 'output_limit', 'crashed', 'build_error') AND software != ?5",
      own_ids));
  for (const StoredEntrant& entrant : enrolled) {
    if (entrant.software.empty()) continue;
    forget.with(conditions_id_, entrant.name, entrant.fingerprint, to_stored(entrant.params), Blob{entrant.software})
        .run();
  }
  transaction.commit();
}

void Store::forget_all(const std::vector<StoredEntrant>& enrolled) {
  const std::scoped_lock lock(mutex_);
  Transaction transaction(database_);
  Statement forget = database_.prepare(fmt::format(
      "DELETE FROM records WHERE conditions = ?1 AND instance IN (SELECT id FROM instances) AND entrant IN {}",
      own_ids));
  for (const StoredEntrant& entrant : enrolled) {
    forget.with(conditions_id_, entrant.name, entrant.fingerprint, to_stored(entrant.params)).run();
  }
  transaction.commit();
}

}  // namespace arena::referee
