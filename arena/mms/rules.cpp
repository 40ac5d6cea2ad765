#include "arena/mms/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"

namespace arena::games::mms {
namespace {

/// Every command is kept for the replay, so this bounds the size of a record.
constexpr int highest_limit = 4'000'000;

int limit_from(const Settings& settings, std::string_view key, int otherwise) {
  const auto found = settings.find(key);
  if (found == settings.end() || found->second.empty()) return std::min(otherwise, highest_limit);
  const std::optional<std::int64_t> limit = parse_integer(found->second);
  if (!limit || *limit < 1 || *limit > highest_limit) {
    throw InputError(
        fmt::format("{}={} is not a whole number from 1 to {}", key, excerpt(found->second), highest_limit));
  }
  return static_cast<int>(*limit);
}

}  // namespace

std::vector<SettingSpec> setting_specs() {
  return {
      {"distance_unit", "cell", {"cell", "half"}, "count distance in cells, or in half-steps as mms's own code does"},
      {"move_limit", "", {}, "the most moves, turns and resets (default: 12 a cell, and at least 3072)"},
      {"query_limit", "", {}, "the most queries and drawing commands (default: 2000 a cell, and at least 512000)"},
  };
}

Rules rules_for(const Maze& maze, const Settings& settings) {
  // A small maze gets the limits of a classic one, since many programs work on 16x16 whatever they are told.
  const int cells = std::max(maze.cell_count(), 16 * 16);
  const auto unit = settings.find("distance_unit");
  return {
      .unit = unit != settings.end() && unit->second == "half" ? DistanceUnit::half : DistanceUnit::cell,
      .move_limit = limit_from(settings, "move_limit", 12 * cells),
      .query_limit = limit_from(settings, "query_limit", 2000 * cells),
      .idle_limit = 20 * cells,
  };
}

}  // namespace arena::games::mms
