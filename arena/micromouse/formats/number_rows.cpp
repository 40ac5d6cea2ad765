#include "arena/micromouse/formats/number_rows.hpp"

#include <algorithm>
#include <cctype>
#include <climits>

#include "arena/core/text.hpp"

namespace arena::games::micromouse {
namespace {

/// A line of several numbers, or with only a letter or two among its digits, is more likely a mistyped row, which must
/// not be passed over.
bool is_title(std::string_view text, const NumberRow& row) {
  const auto letters = std::ranges::count_if(text, [](unsigned char c) { return std::isalpha(c) != 0 || c >= 0x80; });
  return (letters >= 3 && row.numbers.size() < 5) || text.find_first_of("0123456789") == std::string_view::npos;
}

NumberRow parse_row(std::size_t line, std::string_view text) {
  NumberRow row{.line = line};
  for (const std::string_view field : split(text, " \t,;|\"'`")) {
    if (const std::optional<std::int64_t> number = whole_number(field, INT_MAX)) {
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
    NumberRow row = parse_row(line.number, text);
    if (rows.empty() && is_title(text, row)) continue;
    if (!row.numbers.empty() || !row.stray.empty()) rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace arena::games::micromouse
