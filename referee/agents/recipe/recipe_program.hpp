#pragma once

#include <string>
#include <variant>

#include "referee/agents/recipe/recipe.hpp"
#include "referee/agents/stdio/program.hpp"

namespace arena::referee {

/// Changes with the tools that the recipe may use, which are looked at once in a process.
std::string software_of(const Recipe& recipe);

/// What the recipe makes of a submission, in the sandbox or from the cache; or why that is nothing, in its author's
/// words. Under `fresh`, no failure is taken from the cache. Throws if the fault is not the submission's.
std::variant<Program, std::string> program_by(const Recipe& recipe, const Submission& submission,
                                              const Confinement& confinement, bool fresh);

}  // namespace arena::referee
