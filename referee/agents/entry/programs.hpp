#pragma once

#include <memory>
#include <string>

#include "referee/agents/entry/prepare.hpp"
#include "referee/agents/stdio/program.hpp"

// Entrants that are Python, or programs that speak a game's text protocol or JSON lines. A null `game` is one not yet
// known.
namespace arena::referee {

bool may_take_programs(const Game* game, const PrepareOptions& options);

/// Why a program cannot play `game`.
std::string no_text_protocol_error(const Game& game);

/// `info` needs only its fingerprint.
std::shared_ptr<const Agent> prepare_program(Program program, AgentInfo info, const Game* game,
                                             const PrepareOptions& options);

/// Whatever is wrong with the submission is its `build_error`.
std::shared_ptr<const Agent> prepare_by_recipe(const Recipe& recipe, const Submission& submission, const Game* game,
                                               const PrepareOptions& options);

bool is_python(const Submission& submission);

/// An agent on the SDK, or else a program. Whatever is wrong with the submission is its `build_error`.
std::shared_ptr<const Agent> prepare_python(const Submission& submission, const Game* game,
                                            const PrepareOptions& options);

}  // namespace arena::referee
