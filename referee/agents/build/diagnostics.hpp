#pragma once

#include <string>

#include "referee/sandbox/client/blame.hpp"

namespace arena::referee {

/// Whether a build tool failed because it ran out of time, memory or room.
bool hit_build_limit(const Ending& ending);

/// For a build tool that failed. `driver` is the name under which the compiler was run, which no source can know.
std::optional<Doubt> doubt_about_build(const Ending& ending, const Limits& limits, const std::string& driver);

/// Why a build tool failed: its first diagnostics, printable and the same in every run, with advice where there is any.
std::string build_failure(const Ending& ending, const Limits& limits);

}  // namespace arena::referee
