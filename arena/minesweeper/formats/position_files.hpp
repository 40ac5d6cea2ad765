#pragma once

#include <string>
#include <string_view>

#include "arena/core/source_file.hpp"
#include "arena/minesweeper/solver/position.hpp"

namespace arena::games::minesweeper {

inline constexpr int most_position_cells = 4'000'000;
inline constexpr int most_dimensions = 16;
/// Summed over the cells. A cell has up to 3^n - 1 neighbours, so few cells can make much work in many dimensions.
inline constexpr int most_neighbours = 40'000'000;

/// Whether `row` has the look of "9x9/10" or "9x9x10", even with mistakes.
bool is_position_header(std::string_view row);

/// A file whose first row `is_position_header`. Throws `InputError` with file, line and cause. Clues that no layout
/// fits are no error: that is for the solver to say.
Position read_position(const SourceFile& file);

/// `format` is "position" or "mine". Throws `InputError` if it cannot hold this position.
std::string write_position(const Position& position, std::string_view format);

}  // namespace arena::games::minesweeper
