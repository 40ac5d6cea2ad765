#pragma once

#include "arena/minesweeper/tools/picture.hpp"
#include "arena/minesweeper/tools/review.hpp"

namespace arena::games::minesweeper {

/// The final board with the guesses marked and told, and for a loss the position in which it happened.
Picture replay_picture(const Review& review);

}  // namespace arena::games::minesweeper
