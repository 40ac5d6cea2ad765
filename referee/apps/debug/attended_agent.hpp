#pragma once

#include <memory>

#include "referee/agents/agent.hpp"
#include "referee/sandbox/client/stand_in.hpp"

namespace arena::referee {

/// `agent` for one episode in `stand_in`, which must outlive it, with each step marked on stdout.
std::shared_ptr<const Agent> make_attended_agent(std::shared_ptr<const Agent> agent, StandIn& stand_in);

}  // namespace arena::referee
