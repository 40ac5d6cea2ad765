#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace arena::referee {

/// If this variable is set, its value stands for every fingerprint, so that the nodes of a cluster agree on them.
inline constexpr const char* software_variable = "ARENA_SOFTWARE";

/// Changes when anything is added to, removed from or replaced in `places`, which are files or folders, and with the
/// system's libraries and the sandbox. It does not look into sub-folders.
std::string software_fingerprint(const std::vector<std::filesystem::path>& places = {});

}  // namespace arena::referee
