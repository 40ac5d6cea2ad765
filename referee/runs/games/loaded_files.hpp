#pragma once

#include <filesystem>
#include <vector>

#include "referee/agents/build/submission.hpp"

namespace arena::referee {

/// A Python or C++ file, and then those beneath its folder that its imports or includes reach, with paths from there.
/// Students are given these, so it takes no file merely for lying in a package.
std::vector<ArchivedFile> files_loaded_from(const std::filesystem::path& main_file);

}  // namespace arena::referee
