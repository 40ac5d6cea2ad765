#pragma once

#include <string>

#include "arena/minesweeper/tools/picture.hpp"

namespace arena::games::minesweeper {

/// What `arena solve --format json` prints. An answer that is not known is null.
std::string solution_json(const Position& position, const Solution& solution);

/// The position with what is known of each cell, and the answers as its caption.
Picture solution_picture(const Position& position, const Solution& solution);

/// The answers in words.
std::vector<std::string> solution_lines(const Position& position, const Solution& solution);

}  // namespace arena::games::minesweeper
