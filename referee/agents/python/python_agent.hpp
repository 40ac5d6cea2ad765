#pragma once

#include <memory>
#include <string>

#include "referee/agents/agent.hpp"
#include "referee/agents/build/submission.hpp"
#include "referee/agents/python/interpreter.hpp"
#include "referee/sandbox/protocol/job.hpp"

namespace arena::referee {

/// The agent in `script`, a file of `submission`, written on the Python SDK. It is loaded once, confined, to learn its
/// game; what goes wrong there is its `build_error`. Throws `InputError` if this machine has no Python.
std::shared_ptr<const Agent> make_python_agent(const Submission& submission, const std::string& script,
                                               const Confinement& confinement, bool reuse_process);

/// Why Python refuses `script`, or a module of the submission that it is sure to import. Nothing of them is run.
std::optional<std::string> syntax_error_in(const Submission& submission, const std::string& script,
                                           const Interpreter& python, const Confinement& confinement);

}  // namespace arena::referee
