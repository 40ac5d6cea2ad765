#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "arena/core/errors.hpp"
#include "arena/core/registry.hpp"

namespace arena::referee {

struct InstanceFile {
  /// Absolute; a file in an archive lies below the archive's own path.
  std::filesystem::path path;
  std::string data;
};

struct InstanceFiles {
  std::vector<InstanceFile> read;
  std::vector<Problem> bad;
  /// Files of a folder or archive that are plainly no instances, such as a README.
  std::vector<std::string> passed_over;
};

/// Reads a file, a folder with its sub-folders, an archive, or stdin for "-", in natural order.
InstanceFiles read_instance_files(const Game& game, const GameRegistry& games, const std::filesystem::path& path);

/// Each path's stem, with as much more of the path as makes it unique. The paths are distinct.
std::vector<std::string> unique_names(const std::vector<std::filesystem::path>& paths);

}  // namespace arena::referee
