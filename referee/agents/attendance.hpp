#pragma once

#include "referee/agents/agent.hpp"

namespace arena::referee {

class StandIn;

/// For `Warden::use`: what `arena debug` wants this worker's agent to play in. It is null for every other worker.
inline StandIn*& stand_in_of(Worker& worker) {
  return worker.resource<StandIn*>("stand-in", [] { return std::make_shared<StandIn*>(); });
}

}  // namespace arena::referee
