#pragma once

#include <string>
#include <vector>

#include "referee/apps/check/check.hpp"

namespace arena::referee {

struct DebugRequest {
  /// Its limits and its sandbox do not apply, and only the first instance is played.
  CheckRequest trial;
  bool sanitize = false;
};

/// Plays one episode on this terminal, unconfined and with no limits. False if the agent cannot be built.
/// It forks, so there must be no other thread.
bool debug_agent(const DebugRequest& request, const GameRegistry& games);

/// The same under gdb, which is to run `arena` with `arguments`. Returns only if the agent cannot be built.
void debug_agent_in_gdb(const DebugRequest& request, const GameRegistry& games,
                        const std::vector<std::string>& arguments);

}  // namespace arena::referee
