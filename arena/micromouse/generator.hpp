#pragma once

#include <optional>
#include <string_view>

#include "arena/core/game.hpp"
#include "arena/micromouse/maze.hpp"

namespace arena::games::micromouse {

struct MazeRecipe {
  int width = 16;
  int height = 16;
  bool goal_anywhere = false;
};

/// "classic", "halfsize" or "WxH", each perhaps with "-anygoal". Throws `InputError` for a size out of range.
std::optional<MazeRecipe> recipe_named(std::string_view name);

/// A maze in the manner of contest ones, as far as its size allows: every cell can be reached, the start is walled on
/// three sides, the goal is a room with one entrance, there are loops, no post stands alone outside the goal, and
/// following a wall does not solve it.
Maze generate_maze(const MazeRecipe& recipe, KeyedStream& random);

Generator generator_for(const MazeRecipe& recipe);

}  // namespace arena::games::micromouse
