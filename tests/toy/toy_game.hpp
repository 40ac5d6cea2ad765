#pragma once

#include <memory>

#include "arena/core/game.hpp"

namespace arena::test {

/// The game "guess": find a number from 1 to 100 in the fewest guesses, with `guess_limit` (100) of them at most.
/// A file is "number N", and the generator is "numbers". An action is a guess in decimal, and the reply is "higher" or
/// "lower". A fault scores 1000, and the number 13 is skipped under `superstitious=yes`.
std::unique_ptr<Game> make_toy_game();

}  // namespace arena::test
