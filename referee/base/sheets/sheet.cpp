#include "referee/base/sheets/sheet.hpp"

#include <algorithm>

#include "arena/core/errors.hpp"
#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::size_t npos = std::string_view::npos;

/// The length of the cell at the front of `text`, or `npos` if its quote is never closed.
std::size_t cell_length(std::string_view text, char delimiter) {
  std::size_t at = std::min(text.find_first_not_of(' '), text.size());
  while (at < text.size() && text[at] == '"') {
    at = text.find('"', at + 1);
    if (at == npos) return npos;
    ++at;
  }
  return std::min(text.find_first_of(std::string{delimiter, '\r', '\n'}, at), text.size());
}

std::size_t line_end_length(std::string_view text) {
  return std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size());
}

/// The first lines that `delimiter` splits into cells. Names and decimals may hold commas on any line but the headings.
std::size_t lines_split_by(std::string_view text, char delimiter) {
  constexpr std::size_t lines_sampled = 50;
  std::size_t split_lines = 0;
  bool was_split = false;
  for (std::size_t lines = 0; lines < lines_sampled && !text.empty();) {
    const std::size_t length = cell_length(text, delimiter);
    if (length == npos) break;
    text.remove_prefix(length);
    const bool goes_on = text.starts_with(delimiter);
    if (goes_on && !was_split) ++split_lines;
    if (!goes_on) ++lines;
    was_split = goes_on;
    text.remove_prefix(line_end_length(text));
  }
  return split_lines;
}

char guess_delimiter(std::string_view text) {
  return std::ranges::max(std::string_view("\t;,"), {},
                          [&](char delimiter) { return lines_split_by(text, delimiter); });
}

}  // namespace

std::optional<double> parse_decimal(std::string text) {
  std::ranges::replace(text, ',', '.');
  return parse_real(text);
}

Sheet::Sheet(std::string path, std::string_view bytes) : path_(std::move(path)) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError(path_, 0, "this is a workbook; save it as CSV");
  }
  std::string converted;
  if (bytes.substr(0, 4).find('\0') != npos || bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    converted = std::string(byte_order_mark) + decode_text(bytes);
    bytes = converted;
  }
  std::string_view rest = bytes.substr(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  const bool declared = rest.starts_with("sep=") && rest.size() > 5;
  delimiter_ = declared ? rest[4] : guess_delimiter(rest);
  if (declared) rest.remove_prefix(5 + line_end_length(rest.substr(5)));
  preamble_ = bytes.substr(0, bytes.size() - rest.size());
  parse(rest, declared ? 2 : 1);
}

void Sheet::parse(std::string_view rest, std::size_t line) {
  for (Row row{line}; !rest.empty() || !row.cells.empty();) {
    const std::size_t length = cell_length(rest, delimiter_);
    if (length == npos) throw InputError(path_, line, "a quote opens here and is never closed");
    line += std::ranges::count(row.cells.emplace_back(rest.substr(0, length)), '\n');
    rest.remove_prefix(length);
    const std::string_view ending = rest.substr(0, line_end_length(rest));
    rest.remove_prefix(ending.size());
    if (ending.starts_with(delimiter_)) continue;
    row.ending = ending;
    rows_.push_back(std::move(row));
    row = Row{++line};
  }
}

std::string Sheet::text(std::size_t row, std::size_t column) const {
  if (column >= columns(row)) return {};
  const std::string decoded = decode_text(rows_[row].cells[column]);
  std::string_view cell = trim(decoded);
  // People write ="007" to make Excel keep leading zeros.
  if (cell.starts_with("=\"") && cell.ends_with('"')) cell.remove_prefix(1);
  if (!cell.starts_with('"')) return std::string(cell);
  std::string unquoted;
  for (std::size_t i = 1; i < cell.size(); ++i) {
    if (cell[i] == '"') ++i;
    unquoted += cell.substr(i, 1);
  }
  const bool kept_as_text = unquoted.size() > 2 && unquoted.starts_with("=\"") && unquoted.ends_with('"');
  return std::string(kept_as_text ? trim(unquoted, "=\"") : trim(unquoted));
}

void Sheet::set(std::size_t row, std::size_t column, std::string_view text) {
  std::vector<std::string>& cells = rows_[row].cells;
  cells.resize(std::max(cells.size(), column + 1));
  const bool quoted = cells[column].starts_with('"') || text.find_first_of(std::string{delimiter_, '"', '\n'}) != npos;
  std::string cell;
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  cells[column] = quoted ? '"' + cell + '"' : cell;
}

void Sheet::insert_column(std::size_t column) {
  for (Row& row : rows_) {
    const bool blank = row.cells.size() == 1 && row.cells[0].empty();
    if (column <= row.cells.size() && !blank)
      row.cells.emplace(row.cells.begin() + static_cast<std::ptrdiff_t>(column));
  }
}

std::string Sheet::bytes() const {
  std::string bytes = preamble_;
  for (const Row& row : rows_) bytes += join(row.cells, {&delimiter_, 1}) + row.ending;
  return bytes;
}

}  // namespace arena::referee
