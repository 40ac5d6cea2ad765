#pragma once

#include <memory>

#include "referee/agents/build/submission.hpp"
#include "referee/agents/entry/prepare.hpp"
#include "referee/sandbox/protocol/job.hpp"

namespace arena::referee {

Confinement confinement_of(const PrepareOptions& options);

/// Sanitizers need looser limits, which an upload is not to choose for itself.
bool may_use_own_sanitizers(const ArchivedFile& binary, const PrepareOptions& options);

/// The agent in a submission of C or C++ source, of a plugin with its data, or of one executable. Whatever is wrong
/// with the submission is the agent's `build_error`.
std::shared_ptr<const Agent> prepare_native(const Submission& submission, const Game* game,
                                            const PrepareOptions& options);

}  // namespace arena::referee
