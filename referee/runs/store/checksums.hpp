// SQL for the checksums that run.sqlite has had since version 2.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "arena/core/text.hpp"

namespace arena::referee {

/// A table with a `checksum` of these of its columns.
struct CheckedTable {
  std::string_view name;
  std::string_view columns;
  /// The version of the file that added the last of them.
  std::size_t last_added_in = 2;

  /// `how` is what to do on a conflict. It takes a parameter for each of the columns.
  std::string insertion(std::string_view how) const {
    std::string values = "?1";
    for (std::size_t number = 2; number <= split(columns, ",").size(); ++number) values += fmt::format(", ?{}", number);
    return fmt::format("INSERT OR {0} INTO {1} ({2}, checksum) VALUES ({3}, checksum({3}))", how, name, columns,
                       values);
  }

  /// Whether the row that a query calls `alias` is as it was written. Version 1 cannot tell.
  std::string is_sound(std::string_view alias, std::size_t version = SIZE_MAX) const {
    if (version < 2) return "1";
    std::vector<std::string> values;
    for (const std::string_view column : split(columns, ", ")) values.push_back(fmt::format("{}.{}", alias, column));
    if (version < last_added_in) values.pop_back();
    return fmt::format("({}.checksum IS checksum({}))", alias, join(values, ", "));
  }
};

inline constexpr CheckedTable record_table{
    "records",
    "conditions, instance, entrant, verdict, score, cpu_seconds, metrics, detail, log, actions, software, log_spans",
    4};

/// That column of the records `r`, in a file of any version.
inline std::string log_spans_column(std::size_t version) {
  return version < record_table.last_added_in ? "x''" : "r.log_spans";
}

inline constexpr CheckedTable instance_data_table{"instance_data", "instance, data"};
inline constexpr CheckedTable run_table{
    "runs", "conditions, title, set_fingerprint, secret_fingerprint, shard_index, shard_count, confinement, version"};

}  // namespace arena::referee
