#pragma once

#include "referee/agents/recipe/recipe.hpp"

namespace arena::referee {

/// Whether it is a file of a starter, Arena's or a recipe's, just as `arena new` or a handout gave it.
bool is_unchanged_starter(const ArchivedFile& file, const Recipes& recipes);

}  // namespace arena::referee
