#include "referee/apps/server/rules.hpp"

#include <chrono>

#include "referee/base/system/files.hpp"

namespace arena::referee::server {
namespace {

std::optional<Moment> moment_at(const ConfigTable& table, const std::string& key) {
  if (!table.has(key)) return std::nullopt;
  if (const auto moment = parse_moment(table.text(key), table.text("time-zone"))) return moment;
  table.fail(key, key + " must be a time with its offset, such as 2027-03-01T23:59:00-05:00, or go with a time-zone");
}

}  // namespace

Rules rules_from(const ConfigTable& tournament) {
  const ConfigTable table = tournament.table("server").value_or(ConfigTable({}));
  table.allow_only({"hidden", "deadline", "freeze", "time-zone", "pseudonyms", "quota", "upload-limit", "listen"});
  if (table.has("time-zone") && !is_time_zone(table.text("time-zone")))
    table.fail("time-zone", "a time zone looks like Europe/Berlin");
  Rules rules{table.list("hidden"), moment_at(table, "deadline"), moment_at(table, "freeze"), table.flag("pseudonyms")};
  rules.quota = table.integer("quota", 1, 100'000).value_or(rules.quota);
  rules.upload_bytes = table.integer("upload-limit", 1, 64).value_or(2) * mebibyte;
  rules.listen = table.scalar("listen");
  return rules;
}

/// Not `std::time`, which lags by some milliseconds.
Moment now() { return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()); }

}  // namespace arena::referee::server
