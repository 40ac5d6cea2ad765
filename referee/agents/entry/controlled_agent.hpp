#pragma once

#include <functional>
#include <memory>
#include <string>

#include "referee/agents/agent.hpp"

namespace arena::referee {

/// `agent`, but if it crashes or runs out of memory before its first action, and so does the agent that `make_control`
/// returns, the fault is the machine's, for the `reason` given. So looks an interpreter that cannot run in the sandbox.
std::shared_ptr<const Agent> with_control(std::shared_ptr<const Agent> agent,
                                          std::function<std::shared_ptr<const Agent>()> make_control,
                                          std::string reason);

}  // namespace arena::referee
