#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace arena::referee {

/// More lines for the fault of a script that `program` ran and that left this `log`. Mostly empty, and always unless
/// `program` is a Python. An agent on the SDK gets the like from sdk/python/arena/_episode.py.
std::string python_advice(const std::filesystem::path& program, std::string_view log);

}  // namespace arena::referee
