#pragma once

#include "arena/micromouse/maze.hpp"
#include "arena/micromouse/v1/micromouse.pb.h"

namespace arena::games::micromouse {

namespace v1 = ::arena::micromouse::v1;

inline Cell cell_of(const v1::Cell& message) { return {message.x(), message.y()}; }

inline void store(Cell cell, v1::Cell& message) {
  message.set_x(cell.x);
  message.set_y(cell.y);
}

}  // namespace arena::games::micromouse
