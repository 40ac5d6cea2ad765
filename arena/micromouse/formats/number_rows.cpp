#include "arena/micromouse/formats/number_rows.hpp"

#include <algorithm>
#include <cctype>

#include "arena/core/text.hpp"

namespace arena::games::micromouse {
namespace {

/// A line with only a letter or two among its digits is more likely a mistyped row, which must not be passed over.
bool is_title(std::string_view text) {
  const auto letters = std::ranges::count_if(text, [](unsigned char c) { return std::isalpha(c) != 0 || c >= 0x80; });
  return letters >= 3 || text.find_first_of("0123456789") == std::string_view::npos;
}

NumberRow parse_row(std::size_t line, std::string_view text) {
  NumberRow row{.line = line};
  for (const std::string_view field : split(text, " \t,;|\"'")) {
    // Spreadsheets and data frames may write 5 as 5.0.
    const std::size_t point = field.find('.');
    const bool whole = point == std::string_view::npos || field.find_first_not_of('0', point + 1) == field.npos;
    const std::optional<std::int64_t> number = whole ? parse_integer(field.substr(0, point)) : std::nullopt;
    if (number) {
      row.numbers.push_back(*number);
    } else if (row.stray.empty()) {
      row.stray = field;
    }
  }
  return row;
}

}  // namespace

std::string_view without_comment(std::string_view line) {
  return line.substr(0, std::min(line.find('#'), line.find("//")));
}

std::vector<NumberRow> number_rows(const SourceFile& file) {
  std::vector<NumberRow> rows;
  for (const Line& line : file.lines()) {
    const std::string_view text = without_comment(line.text);
    if (rows.empty() && is_title(text)) continue;
    NumberRow row = parse_row(line.number, text);
    if (!row.numbers.empty() || !row.stray.empty()) rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace arena::games::micromouse
