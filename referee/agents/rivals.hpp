#pragma once

#include "arena/v1/agent.pb.h"
#include "referee/agents/agent.hpp"

namespace arena::referee {

/// Whether the agent has one of several seats, and so may be held.
inline bool has_rivals(const EpisodeSetup& setup) {
  v1::Start start;
  return start.ParseFromArray(setup.start.data(), static_cast<int>(setup.start.size())) && start.seats() > 1;
}

}  // namespace arena::referee
