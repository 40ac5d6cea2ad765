#include "arena/minesweeper/formats/position_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "arena/core/errors.hpp"
#include "arena/core/suggest.hpp"
#include "arena/core/text.hpp"
#include "arena/minesweeper/formats/rows.hpp"

namespace arena::games::minesweeper {
namespace {

/// The symbols of a format's cells that are no clues. The first of each is the one that we write.
struct Dialect {
  std::string_view hidden;
  std::string_view flagged;
};

constexpr Dialect own_dialect{".", "Ff"};
constexpr Dialect mine_dialect{"Hh", "F?Mfm"};

std::string header_text(std::string_view row) {
  std::string header = to_lower(symbols_of(row));
  for (std::size_t at = 0; (at = header.find("×", at)) != std::string::npos;) header.replace(at, 2, "x");
  return header;
}

std::vector<int> read_sizes(const SourceFile& file, const Line& header, const std::vector<std::string_view>& words) {
  if (words.size() > most_dimensions) {
    file.fail(header.number, fmt::format("{} dimensions are beyond the limit of {}", words.size(), most_dimensions));
  }
  std::vector<int> sizes;
  double cells = 1;
  double blocks = 1;
  for (const std::string_view word : words) {
    const std::optional<double> size = parse_real(word);
    if (!size || *size < 1 || word.find_first_not_of("0123456789") != word.npos) {
      file.fail(header.number, fmt::format("a size is a whole number from 1, not '{}'", excerpt(word)));
    }
    cells *= *size;
    blocks *= 3 * *size - 2;
    if (cells > most_position_cells) {
      file.fail(header.number, fmt::format("the position is beyond the limit of {} cells", most_position_cells));
    }
    sizes.push_back(static_cast<int>(*size));
  }
  if (blocks - cells > most_neighbours) {
    file.fail(header.number, fmt::format("the position's cells have {:.0f} neighbours in all, beyond the limit of {}",
                                         blocks - cells, most_neighbours));
  }
  if (sizes.size() == 1) sizes.push_back(1);
  return sizes;
}

/// A position without its cells.
Position read_header(const SourceFile& file, const Line& header) {
  const std::string text = header_text(header.text);
  const bool own = text.find('/') != std::string::npos;
  if (!own && std::ranges::count(text, 'x') != 2) {
    file.fail(header.number, fmt::format("the header needs the number of mines, as in {0}/10, or {0}/? for any number",
                                         excerpt(text)));
  }
  const std::size_t divide = own ? text.find('/') : text.rfind('x');
  Position position{read_sizes(file, header, split(std::string_view(text).substr(0, divide), "x"))};
  const std::string mines = text.substr(divide + 1);
  if (mines == "?") return position;
  const auto count = parse_integer(mines);
  if (!count || *count < 0 || *count > std::numeric_limits<int>::max()) {
    file.fail(header.number, fmt::format("'{}' is no number of mines; write ? for any number", excerpt(mines)));
  }
  position.mines = static_cast<int>(*count);
  return position;
}

/// A clue may be impossible where it stands, but it is never more than a cell can have in so many dimensions.
int largest_clue(const Position& position) {
  int block = 1;
  for (std::size_t axis = 0; axis < position.sizes.size(); ++axis) block *= 3;
  return block - 1;
}

std::optional<int> cell_of(std::string_view word, const Dialect& dialect, int largest) {
  if (word.size() == 1 && dialect.hidden.find(word) != word.npos) return Position::hidden;
  if (word.size() == 1 && dialect.flagged.find(word) != word.npos) return Position::flagged;
  const auto clue = parse_integer(word);
  if (!clue || *clue < 0 || *clue > largest) return std::nullopt;
  return static_cast<int>(*clue);
}

void read_row(const SourceFile& file, const Line& row, const Dialect& dialect, Position& position) {
  const int largest = largest_clue(position);
  const std::vector<std::string_view> words = split(row.text, separators);
  const std::string symbols = symbols_of(row.text);
  const bool by_words = std::ssize(words) == position.width() || (position.sizes.size() > 2 && words.size() > 1);
  const std::size_t found = by_words ? words.size() : symbols.size();
  for (std::size_t x = 0; x < found; ++x) {
    const auto cell = cell_of(by_words ? words[x] : std::string_view(symbols).substr(x, 1), dialect, largest);
    if (!cell) {
      file.fail(row.number,
                fmt::format("cell {} of this row is {}, but a cell is a clue from 0 to {}, '{}' if hidden or 'F' for a "
                            "known mine",
                            x + 1, by_words ? "'" + excerpt(words[x]) + "'" : quoted_symbol(symbols, x), largest,
                            dialect.hidden[0]));
    }
    position.cells.push_back(*cell);
  }
  check_row_length(file, row, found, position.width(), "the header promises");
}

std::string rows_of(const Position& position, const Dialect& dialect) {
  const bool layered = position.sizes.size() > 2;
  std::string text;
  for (int cell = 0; cell < position.size(); ++cell) {
    if (cell > 0 && cell % (position.width() * position.height()) == 0) text += '\n';
    if (layered && cell % position.width() > 0) text += ' ';
    if (position.is_clue(cell)) {
      text += std::to_string(position.cells[cell]);
    } else {
      text += position.cells[cell] == Position::hidden ? dialect.hidden[0] : dialect.flagged[0];
    }
    if ((cell + 1) % position.width() == 0) text += '\n';
  }
  return text;
}

}  // namespace

bool is_position_header(std::string_view row) {
  const std::string text = header_text(row);
  const std::size_t after_number = text.find_first_not_of("0123456789");
  return after_number > 0 && after_number != std::string::npos && after_number + 1 < text.size() &&
         (text[after_number] == 'x' || text[after_number] == '/');
}

Position read_position(const SourceFile& file) {
  std::vector<Line> rows = content_rows(file);
  const Line header = rows.front();
  rows.erase(rows.begin());
  Position position = read_header(file, header);
  std::size_t row_count = 1;
  for (std::size_t axis = 1; axis < position.sizes.size(); ++axis) row_count *= position.sizes[axis];
  rows = without_trailer(std::move(rows), row_count, position.width(), "0123456789.HhFf?Mm");
  check_row_count(file, rows, row_count, header.number);
  const Dialect& dialect = header.text.find('/') == std::string_view::npos ? mine_dialect : own_dialect;
  for (const Line& row : rows) read_row(file, row, dialect, position);
  return position;
}

std::string write_position(const Position& position, std::string_view format) {
  if (format == "position") {
    const std::string mines = position.mines ? std::to_string(*position.mines) : "?";
    return fmt::format("{}/{}\n{}", position.size_text(), mines, rows_of(position, own_dialect));
  }
  if (format != "mine") throw InputError(not_found("position format", format, {"position", "mine"}));
  if (position.sizes.size() > 2 || !position.mines) {
    throw InputError("a .mine file holds only a flat position with a known number of mines");
  }
  return fmt::format("{}x{}\n{}", position.size_text(), *position.mines, rows_of(position, mine_dialect));
}

}  // namespace arena::games::minesweeper
