#include "arena/minesweeper/formats/rows.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"

namespace arena::games::minesweeper {
namespace {

/// Whether a row that begins with '#' is one of cells, which must be refused and not passed over: its first cell is a
/// spreadsheet's error value, or its board marks mines that way.
bool is_row_despite_hash(std::string_view row) {
  const std::string_view first = row.substr(0, row.find_first_of(separators));
  const std::string symbols = symbols_of(row);
  return first == "#N/A" || first == "#NAME?" || first.ends_with('!') ||
         (symbols.find('.') != std::string::npos && symbols.find_first_not_of("#.*") == std::string::npos);
}

bool is_comment(std::string_view row) {
  return (row.starts_with('#') && !is_row_despite_hash(row)) || row.starts_with("//") || row.starts_with("```");
}

/// Words, as opposed to a header or to a row with a slip in it.
bool is_title(std::string_view row) {
  const std::size_t after_sizes = row.find_first_not_of("0123456789x");
  if (after_sizes != row.npos && row[after_sizes] == '/' && row.find('x') < after_sizes) return false;
  const auto letters = std::ranges::count_if(to_lower(row), [](char symbol) {
    return (symbol >= 'a' && symbol <= 'z' && symbol != 'x') || static_cast<unsigned char>(symbol) >= 0x80;
  });
  const auto cells = std::ranges::count(row, '.') + std::ranges::count(row, '*');
  return letters >= 3 && 2 * letters > cells;
}

bool is_mostly(std::string_view symbols, std::string_view alphabet) {
  const auto fitting =
      std::ranges::count_if(symbols, [&](char symbol) { return alphabet.find(symbol) != alphabet.npos; });
  return 2 * fitting > std::ssize(symbols);
}

}  // namespace

std::vector<Line> content_rows(const SourceFile& file) {
  std::vector<Line> rows;
  for (const Line& line : file.lines()) {
    const std::string_view row = trim(line.text, separators);
    if (row.empty() || is_comment(row) || (rows.empty() && is_title(row))) continue;
    rows.push_back({line.number, trim(row.substr(0, row.find(" # ")), separators)});
  }
  return rows;
}

std::string symbols_of(std::string_view row) {
  constexpr std::string_view ellipsis = "…";  // What word processors make of three dots.
  std::string symbols;
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (row.substr(i).starts_with(ellipsis)) {
      symbols += "...";
      i += ellipsis.size() - 1;
    } else if (separators.find(row[i]) == std::string_view::npos) {
      symbols += row[i];
    }
  }
  return symbols;
}

std::string digits_of(std::string_view row) {
  std::string digits;
  for (const std::string_view word : split(row, separators)) {
    const auto number = parse_integer(word) ? std::nullopt : whole_number(word);
    digits += number ? std::to_string(*number) : std::string(word);
  }
  return digits;
}

std::string quoted_symbol(std::string_view symbols, std::size_t index) {
  constexpr std::size_t longest_character = 4;
  std::size_t length = 1;
  while (length < longest_character && !is_utf8(symbols.substr(index, length))) ++length;
  return "'" + printable_line(symbols.substr(index, length)) + "'";
}

std::optional<std::pair<std::int64_t, std::int64_t>> integer_pair(std::string_view row) {
  const std::vector<std::string_view> words = split(row, separators);
  if (words.size() != 2) return std::nullopt;
  const auto first = whole_number(words[0]);
  const auto second = whole_number(words[1]);
  if (!first || !second) return std::nullopt;
  return std::pair(*first, *second);
}

void check_row_length(const SourceFile& file, const Line& row, std::size_t found, std::size_t expected,
                      std::string_view source) {
  if (found == expected) return;
  const bool lost_zeros = found < expected && parse_integer(row.text);
  file.fail(row.number, fmt::format("this row has {}, but {} {}{}", counted(found, "cell"), source, expected,
                                    lost_zeros ? "; a spreadsheet may have dropped its leading zeros" : ""));
}

std::vector<Line> without_trailer(std::vector<Line> rows, std::size_t count, std::size_t width,
                                  std::string_view alphabet) {
  if (rows.size() <= count) return rows;
  const std::string_view next = rows[count].text;
  const bool as_wide = digits_of(next).size() == width || split(next, separators).size() == width;
  // A second board in the file is no trailer either, and begins with a header such as 9x9/10 or "9 9".
  const bool is_header = integer_pair(next) || (next.find('x') != next.npos && is_mostly(next, "0123456789x/?"));
  if (!is_header && !(as_wide && is_mostly(digits_of(next), alphabet))) rows.resize(count);
  return rows;
}

std::vector<Line> plain_rows(const SourceFile& file) {
  std::vector<Line> rows = content_rows(file);
  const std::size_t width = rows.empty() ? 0 : symbols_of(rows.front().text).size();
  const auto could_be_row = [&](const Line& row) {
    const std::string symbols = symbols_of(row.text);
    return is_mostly(symbols, "*.") || is_row_despite_hash(row.text) ||
           (symbols.find('*') != symbols.npos && !is_title(row.text)) ||
           (symbols.size() == width && !is_title(row.text) && symbols.find_first_not_of("-=_") != symbols.npos);
  };
  while (rows.size() > 1 && !could_be_row(rows.back())) rows.pop_back();
  return rows;
}

void check_row_count(const SourceFile& file, const std::vector<Line>& rows, std::size_t expected, std::size_t header) {
  if (rows.size() > expected) {
    file.fail(rows[expected].number,
              fmt::format("one row too many: line {} promises {}", header, counted(expected, "row")));
  }
  if (rows.size() < expected) {
    file.fail(
        rows.empty() ? header : rows.back().number,
        fmt::format("the board ends after {}, but line {} promises {}", counted(rows.size(), "row"), header, expected));
  }
}

}  // namespace arena::games::minesweeper
