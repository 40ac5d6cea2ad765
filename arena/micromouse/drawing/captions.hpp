// What the tools of every game on these mazes say in the same words.
#pragma once

#include <string>
#include <vector>

#include "arena/core/game_tools.hpp"
#include "arena/micromouse/maze.hpp"

namespace arena::games::micromouse {

/// The switches "route" and "moves".
std::vector<ToolOption> route_options();

/// Throws `InputError` if `show` was given a second file.
void refuse_answer(const SourceFile* answer);

/// "16x16, from (0,0) to (7,7) (7,8) (8,7) (8,8)".
std::string describe(const Maze& maze);

/// "apec2019: solved, score 24", with the detail if there is one.
std::string describe(const Playthrough& playthrough);

}  // namespace arena::games::micromouse
