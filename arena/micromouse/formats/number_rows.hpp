#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "arena/core/source_file.hpp"

namespace arena::games::micromouse {

/// One line of a file of numbers.
struct NumberRow {
  std::size_t line = 0;
  std::vector<std::int64_t> numbers;
  /// The first field that is not a whole number, if there is one.
  std::string_view stray;
};

/// `line` without its comment, which begins with "#" or "//".
std::string_view without_comment(std::string_view line);

/// The rows of a file as people and spreadsheets save it, without titles, comments and blank lines.
/// They point into `file`.
std::vector<NumberRow> number_rows(const SourceFile& file);

}  // namespace arena::games::micromouse
