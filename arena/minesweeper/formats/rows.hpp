#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/core/source_file.hpp"

namespace arena::games::minesweeper {

/// What people and spreadsheets put between cells and around them.
inline constexpr std::string_view separators = " \t\v\f,;\"'";

/// The lines that carry content, trimmed of separators: no blank lines, no comments, and no titles above the rest.
std::vector<Line> content_rows(const SourceFile& file);

/// A row's cells, one character each, whether or not separators stand between them.
std::string symbols_of(std::string_view row);

/// The same for a row of numbers, in which "1.0" is one cell.
std::string digits_of(std::string_view row);

/// The symbol at `index`, quoted for a message.
std::string quoted_symbol(std::string_view symbols, std::size_t index);

/// Empty unless the row is exactly two integers.
std::optional<std::pair<std::int64_t, std::int64_t>> integer_pair(std::string_view row);

/// Refuses a row that does not have `expected` cells. `source` says who expects them.
void check_row_length(const SourceFile& file, const Line& row, std::size_t found, std::size_t expected,
                      std::string_view source);

/// `rows` without what a writer put after the first `count`, such as a message or a seed. If the next line could be a
/// row, of `width` cells that are mostly of `alphabet`, nothing is taken away: the count may be the mistake.
std::vector<Line> without_trailer(std::vector<Line> rows, std::size_t count, std::size_t width,
                                  std::string_view alphabet);

/// The same for a board of "*" and "." that gives no count. What follows it must not hold another row.
std::vector<Line> plain_rows(const SourceFile& file);

/// Refuses `rows` unless there are `expected` of them. `header` is the line that promised so many.
void check_row_count(const SourceFile& file, const std::vector<Line>& rows, std::size_t expected, std::size_t header);

}  // namespace arena::games::minesweeper
