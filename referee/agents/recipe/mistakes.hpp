#pragma once

#include <string>
#include <vector>

#include "referee/sandbox/protocol/job.hpp"

namespace arena::referee {

/// Whether a build failed for an error that its compiler puts at a line of one of `sources`, with no sign of a mishap.
bool names_own_mistake(const Ending& ending, const std::vector<std::string>& sources);

}  // namespace arena::referee
