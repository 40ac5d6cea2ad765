#pragma once

#include <string>
#include <vector>

#include "referee/sandbox/client/blame.hpp"

namespace arena::referee {

/// Whether a build tool failed because it ran out of time, memory or room.
bool hit_build_limit(const Ending& ending);
bool ran_out_of_time(const Ending& ending);

/// For a build tool that failed. `driver` is the name under which the compiler was run, which no source can know.
std::optional<Doubt> doubt_about_build(const Ending& ending, const Limits& limits, const std::string& driver);

/// Why a build tool failed: its first diagnostics, printable and the same in every run, with advice where there is any.
std::string build_failure(const Ending& ending, const Limits& limits);

/// Why `sources`, two or more that each have `what`, make no one program.
std::string defined_twice(std::string_view what, const std::vector<std::string>& sources);

/// More lines for `build_failure`, if any, about a linker that was given `sources` as 1.o, 2.o and so on.
std::string link_advice(const Ending& ending, const std::vector<std::string>& sources);

}  // namespace arena::referee
