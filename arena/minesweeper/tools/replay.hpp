#pragma once

#include "arena/minesweeper/tools/picture.hpp"
#include "arena/minesweeper/tools/review.hpp"

namespace arena::games::minesweeper {

/// What a reveal was, to follow "(3,4) was".
std::string describe(const Grid& grid, const Reveal& reveal);
/// The steps, certain reveals and guesses, as a sentence.
std::string summary(const Review& review);
/// Whether a loss was bad luck or a mistake, and why, as a sentence.
std::string explain_loss(const Grid& grid, const Reveal& fatal);

/// The final board with the guesses marked and told, and for a loss the position in which it happened.
Picture replay_picture(const Review& review);

}  // namespace arena::games::minesweeper
