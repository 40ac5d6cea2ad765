#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace arena::referee {

/// Each executable called `name`: the system's first, since the sandbox may not reach the others, then those on PATH.
std::vector<std::filesystem::path> programs_named(const std::string& name);

}  // namespace arena::referee
