#pragma once

#include "referee/agents/recipe/recipe.hpp"

namespace arena::referee {

/// Whether it is a file of a starter, Arena's or a recipe's, just as `arena new` or a handout gave it.
bool is_unchanged_starter(const ArchivedFile& file, const Recipes& recipes);

/// By its look.
bool is_python_agent(const ArchivedFile& file);

/// A Python agent may be written beside the starter, which then does not play, though it may be imported.
Submission without_idle_starters(const Submission& submission, const Recipes& recipes);

}  // namespace arena::referee
