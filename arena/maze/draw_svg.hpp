#pragma once

#include <string>

#include "arena/maze/scene.hpp"

namespace arena::games::maze {

/// One picture with both paths and the colouring, and their captions below it.
std::string draw_svg(const Scene& scene);

}  // namespace arena::games::maze
