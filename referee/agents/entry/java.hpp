#pragma once

#include <memory>

#include "referee/agents/build/submission.hpp"
#include "referee/agents/entry/prepare.hpp"

namespace arena::referee {

/// An agent on the SDK or else a program, from source, classes or a jar. Whatever is wrong with the submission is its
/// `build_error`.
std::shared_ptr<const Agent> prepare_java(const Submission& submission, const Game* game,
                                          const PrepareOptions& options);

}  // namespace arena::referee
