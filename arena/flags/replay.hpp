#pragma once

#include <string>

#include "arena/core/playthrough.hpp"
#include "arena/flags/match.hpp"
#include "arena/minesweeper/tools/picture.hpp"

namespace arena::games::flags {

/// Drawings call the seats A and B.
inline char letter_of(std::size_t seat) { return seat == 0 ? 'A' : 'B'; }
inline minesweeper::Face flag_of(std::size_t seat) {
  return seat == 0 ? minesweeper::Face::flag_a : minesweeper::Face::flag_b;
}

/// The match as far as the actions go.
FlagsMatch replayed(const Playthrough& playthrough);

/// "champion (A)".
std::string name_of_seat(const Playthrough& playthrough, std::size_t seat);
/// Who has won, or is to move, and with how many mines, as a sentence.
std::string standing(const FlagsMatch& match, const Playthrough& playthrough);

/// The board, and the last turns in words. The mines that nobody found show only once the match is over.
minesweeper::Picture replay_picture(const Playthrough& playthrough);

}  // namespace arena::games::flags
