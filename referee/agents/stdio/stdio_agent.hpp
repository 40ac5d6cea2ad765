#pragma once

#include <memory>

#include "referee/agents/agent.hpp"
#include "referee/agents/stdio/program.hpp"
#include "referee/sandbox/protocol/job.hpp"

namespace arena::referee {

/// An agent that starts `program` afresh for each episode, and talks to it in the game's text protocol. It may begin
/// only games that have one.
std::shared_ptr<const Agent> make_stdio_agent(const Program& program, AgentInfo info, const Confinement& confinement);

}  // namespace arena::referee
