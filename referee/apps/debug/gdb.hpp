#pragma once

#include <string>
#include <vector>

#include "referee/agents/agent.hpp"

namespace arena::referee {

/// Throws an `InputError` that says how to stop in an agent for which gdb is of no use.
[[noreturn]] void refuse_gdb();

/// Makes this process gdb, which runs `arena` with `arguments` until an agent of this kind is about to play.
/// Throws `InputError` if there is no gdb, or it is of no use for such an agent.
[[noreturn]] void become_gdb(const std::vector<std::string>& arguments, AgentKind kind);

}  // namespace arena::referee
