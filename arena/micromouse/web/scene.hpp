#pragma once

#include <string_view>

#include "arena/core/json_text.hpp"
#include "arena/micromouse/maze.hpp"

namespace arena::games::micromouse {

/// A `Place` of field.js.
JsonText place_json(HalfCell place);

/// A `Maze` of field.js.
JsonText maze_json(const Maze& maze);

/// Embedded from viewer.js.
std::string_view embedded_viewer();

}  // namespace arena::games::micromouse
