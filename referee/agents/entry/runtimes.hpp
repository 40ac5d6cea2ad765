#pragma once

#include "referee/agents/stdio/program.hpp"

namespace arena::referee {

/// What fits the JVM or Node to an episode's limits, if one of them runs `program`. Either would size its heap by the
/// machine, so that garbage passed the limit on some machines and not on others.
Program::Fit runtime_fit(const Program& program);

}  // namespace arena::referee
