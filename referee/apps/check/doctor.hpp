#pragma once

#include <vector>

#include "referee/apps/check/finding.hpp"

namespace arena::referee {

/// Which mechanisms this machine has, and what follows for each kind of agent. It is a problem only if some kind
/// cannot be confined.
std::vector<Finding> examine_machine();

}  // namespace arena::referee
