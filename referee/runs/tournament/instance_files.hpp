#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "arena/core/errors.hpp"
#include "arena/core/registry.hpp"

namespace arena::referee {

/// The problems of each file that `use` refused, in order.
using BadFiles = std::vector<Problem>;

/// Gives `use` a file, stdin for "-", or in natural order each file of an archive or of a folder and its sub-folders.
/// A file in an archive has a path below the archive's own. What is plainly no instance, such as a README or a hidden
/// file, is passed over with a note. When `use` refuses a file of another game, the problem names that game.
BadFiles for_each_file(const Game& game, const GameRegistry& games, const std::filesystem::path& path,
                       const std::function<void(const SourceFile&)>& use);

/// Each path's stem, with as much more of the path as makes it unique. The paths are absolute and distinct.
std::vector<std::string> unique_names(const std::vector<std::filesystem::path>& paths);

}  // namespace arena::referee
