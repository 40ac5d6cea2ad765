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

/// The first lines of a replay's caption. A picture must stand alone, so it has "apec2019: solved, score 24" and the
/// detail; text has none, since it is printed with the outcome.
std::vector<std::string> outcome_caption(const Playthrough& playthrough, const ToolRequest& request);

}  // namespace arena::games::micromouse
