#pragma once

#include <array>
#include <optional>
#include <string>

#include "arena/core/outcome.hpp"
#include "arena/maze/maze.hpp"

namespace arena::games::maze {

/// Indexed by `Part`: the part's first mistake in a student's words, or nothing if it is right.
using Mistakes = std::array<std::optional<std::string>, 3>;

/// Many answers are right, so this checks the answer against the rules and never against another answer.
Mistakes judge(const Maze& maze, const Answer& answer);

Outcome outcome_of(const Mistakes& mistakes);
Outcome outcome_of(const Fault& fault);

}  // namespace arena::games::maze
