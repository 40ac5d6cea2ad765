#pragma once

#include <memory>

#include "arena/core/registry.hpp"
#include "referee/agents/agent.hpp"
#include "referee/agents/grpc/endpoint.hpp"

namespace arena::referee {

/// The agent that is served at `endpoint`. Throws `InputError` unless it answers now and plays `game`, or, with no
/// `game`, one of `games`.
std::shared_ptr<const Agent> connect_agent(Endpoint endpoint, const Game* game, const GameRegistry& games);

}  // namespace arena::referee
