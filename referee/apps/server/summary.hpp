#pragma once

#include <optional>
#include <string>
#include <vector>

#include "referee/apps/server/episode_list.hpp"

namespace arena::referee::server {

/// What is kept of a judged upload.
struct Summary {
  /// For its owner: the score or the points, the verdicts, and the compile error or an example of a failure.
  JsonText json;
  bool builds = true;
  /// Whether its process ever failed, which other software might change.
  bool has_failure = false;
};

/// A part that is left out is no failure to build, so long as another builds.
std::optional<std::string> build_errors(const Contest& contest, const BuiltUpload& built);

Summary summary_of(const Contest& contest, const Upload& upload, const BuiltUpload& built);

/// How many episodes the `json` of a summary speaks of.
std::size_t episodes_in(std::string_view json);
std::vector<std::string> missing_files_in(std::string_view json);

}  // namespace arena::referee::server
