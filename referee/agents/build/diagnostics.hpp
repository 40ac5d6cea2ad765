#pragma once

#include <string>

#include "referee/sandbox/protocol/job.hpp"

namespace arena::referee {

/// Whether a build tool failed because it ran out of time, memory or room.
bool hit_build_limit(const Ending& ending);

bool tells_of_full_disk(const Ending& ending);

/// Whether another try might end differently, as after a wall-clock limit, a kill or a full disk.
bool may_be_the_machines_doing(const Ending& ending);

/// Why a build tool failed: its first diagnostics, printable and the same in every run, with advice where there is any.
std::string build_failure(const Ending& ending, const Limits& limits);

}  // namespace arena::referee
