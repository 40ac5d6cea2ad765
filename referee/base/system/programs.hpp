#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace arena::referee {

/// Each executable called `name`: the system's first, since the sandbox may not reach the others, then those on PATH.
std::vector<std::filesystem::path> programs_named(const std::string& name);

/// The program, and the libraries and settings that it may load from where conda, a version manager or a JDK's archive
/// put it. Some may not exist.
std::vector<std::filesystem::path> installed_parts_of(const std::filesystem::path& program);

}  // namespace arena::referee
