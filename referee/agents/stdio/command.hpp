#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "referee/agents/stdio/program.hpp"
#include "referee/sandbox/protocol/job.hpp"

namespace arena::referee {

inline constexpr std::string_view stdio_prefix = "stdio:";

/// The words of what follows "stdio:", quoted as in a shell but with nothing expanded. A path that exists under `base`
/// is one word even if it has spaces. Throws `InputError` if there are none or a quote is left open.
std::vector<std::string> command_words(std::string_view command, const std::filesystem::path& base);

/// A name for the entrant: that of the script or class for an interpreter, else the program's.
std::string command_name(const std::vector<std::string>& words);

/// The program that `words` run, with a copy of each file and folder that they name, and of the modules that a Python
/// script imports from its own folder. Throws `InputError`.
Program program_for(const std::vector<std::string>& words, const std::filesystem::path& base,
                    const Confinement& confinement);

/// Of what the program is made of and told, but not of where it or its interpreter lie.
std::string fingerprint_of(const Program& program);

}  // namespace arena::referee
