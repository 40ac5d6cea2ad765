#pragma once

#include <memory>

#include "referee/agents/agent.hpp"
#include "referee/sandbox/client/stand_in.hpp"

namespace arena::referee {

/// `agent` for one episode in `stand_in`, which must outlive it, with each step marked on stdout.
/// If a person or a debugger ends the episode, `stop` is set to words that say so.
std::shared_ptr<const Agent> make_attended_agent(std::shared_ptr<const Agent> agent, StandIn& stand_in,
                                                 std::string& stop);

/// On a terminal, ends a line that the agent left unfinished.
void begin_fresh_line();

}  // namespace arena::referee
