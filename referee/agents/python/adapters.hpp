// An adapter, share/arena/adapters/GAME/NAME, plays Python that was written for another course's own framework. It is
// an agent on the SDK, `adapter_script`, beside the modules of that framework which such code imports.
#pragma once

#include <optional>
#include <string>

#include "referee/agents/build/submission.hpp"

namespace arena::referee {

inline constexpr const char* adapter_script = "arena_adapter.py";

/// `submission` with the first adapter for `game` (for any game, if that is empty) whose modules it all imports.
std::optional<Submission> with_adapter(const Submission& submission, const std::string& game);

}  // namespace arena::referee
