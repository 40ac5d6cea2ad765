// SQL for the checksums that run.sqlite has had since version 2.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>

#include "arena/core/text.hpp"

namespace arena::referee {

/// A table with a `checksum` of these of its columns.
struct CheckedTable {
  std::string_view name;
  std::string_view columns;
  /// For each of the last columns, the version of the file that added it.
  std::span<const std::size_t> added_in;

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
    values.resize(values.size() - std::ranges::count_if(added_in, [&](std::size_t added) { return added > version; }));
    return fmt::format("({}.checksum IS checksum({}))", alias, join(values, ", "));
  }
};

inline constexpr std::array<std::size_t, 2> late_record_columns = {4, 5};
inline constexpr CheckedTable record_table{"records",
                                           "conditions, instance, entrant, verdict, score, cpu_seconds, metrics, "
                                           "detail, log, actions, software, log_spans, drawings",
                                           late_record_columns};

/// The log's spans and the drawings of the records `r`, in a file of any version.
inline std::string late_columns(std::size_t version) {
  return fmt::format("{}, {}", version < late_record_columns[0] ? "x''" : "r.log_spans",
                     version < late_record_columns[1] ? "x''" : "r.drawings");
}

inline constexpr CheckedTable instance_data_table{"instance_data", "instance, data"};
inline constexpr CheckedTable run_table{
    "runs", "conditions, title, set_fingerprint, secret_fingerprint, shard_index, shard_count, confinement, version"};

}  // namespace arena::referee
