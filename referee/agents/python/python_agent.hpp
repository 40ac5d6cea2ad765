#pragma once

#include <memory>
#include <string>

#include "referee/agents/agent.hpp"
#include "referee/agents/build/submission.hpp"
#include "referee/sandbox/protocol/job.hpp"

namespace arena::referee {

/// The agent in `script`, a file of `submission`, written on the Python SDK. It is loaded once, confined, to learn its
/// game; what goes wrong there is its `build_error`. Throws `InputError` if this machine has no Python.
std::shared_ptr<const Agent> make_python_agent(const Submission& submission, const std::string& script,
                                               const Confinement& confinement, bool reuse_process);

}  // namespace arena::referee
