#include "referee/runs/store/shared_actions.hpp"

#include <vector>

#include "arena/core/hash.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t worth_sharing = 2048;
/// No log begins with it.
constexpr char reference_tag = '\0';

std::string reference_to(std::string_view log) { return reference_tag + std::string(bytes_of(hash_of({log}))); }

}  // namespace

std::string SharedActions::keep(const std::string& log) {
  if (log.size() < worth_sharing) return log;
  std::string reference = reference_to(log);
  database_.prepare("INSERT OR IGNORE INTO shared_actions VALUES (?, ?)").with(Blob{reference}, Blob{log}).run();
  return reference;
}

std::optional<std::string> SharedActions::find(std::string_view held) const {
  if (!held.starts_with(reference_tag) || held.size() != 1 + sizeof(Digest)) return std::string(held);
  if (held == last_reference_) return last_log_;
  Statement row = database_.prepare("SELECT log FROM shared_actions WHERE reference = ?");
  if (!row.with(Blob{held}).next() || reference_to(row.bytes(0)) != held) return std::nullopt;
  last_reference_ = held;
  return last_log_ = row.text(0);
}

void SharedActions::prune() {
  std::vector<std::int64_t> damaged;
  for (Statement row = database_.prepare("SELECT rowid, reference, log FROM shared_actions"); row.next();) {
    if (reference_to(row.bytes(2)) != row.bytes(1)) damaged.push_back(row.integer(0));
  }
  for (const std::int64_t id : damaged) database_.prepare("DELETE FROM shared_actions WHERE rowid = ?").with(id).run();
  database_.execute(
      "DELETE FROM shared_actions WHERE reference NOT IN (SELECT actions FROM records WHERE length(actions) = 33)");
}

}  // namespace arena::referee
