#include <fmt/core.h>

#include <map>

#include "arena/core/text.hpp"
#include "arena/minesweeper/formats/board_files.hpp"
#include "arena/minesweeper/formats/file_kind.hpp"
#include "arena/minesweeper/formats/rows.hpp"

namespace arena::games::minesweeper {
namespace {

struct Alphabet {
  char mine;
  char safe;
  std::string (*cells_of)(std::string_view row) = symbols_of;
};

Grid checked_grid(const SourceFile& file, std::size_t line, std::int64_t width, std::int64_t height) {
  if (const auto problem = size_problem(width, height)) file.fail(line, *problem);
  return {static_cast<int>(width), static_cast<int>(height)};
}

/// `width_source` says where the width came from.
Board read_rows(const SourceFile& file, const std::vector<Line>& rows, const Grid& grid, Alphabet alphabet,
                std::string_view width_source) {
  Board board{grid};
  for (int y = 0; y < grid.height; ++y) {
    const std::string symbols = alphabet.cells_of(rows[y].text);
    if (const auto wrong = symbols.find_first_not_of(std::string{alphabet.mine, alphabet.safe});
        wrong != symbols.npos) {
      file.fail(rows[y].number, fmt::format("cell {} of this row is {}, but a mine is '{}' and a safe cell is '{}'",
                                            wrong + 1, quoted_symbol(symbols, wrong), alphabet.mine, alphabet.safe));
    }
    check_row_length(file, rows[y], symbols.size(), grid.width, width_source);
    for (int x = 0; x < grid.width; ++x) {
      if (symbols[x] == alphabet.mine) board.mines.push_back(y * grid.width + x);
    }
  }
  return board;
}

/// `as_written` is the start cell in the file's own coordinates.
void set_start(const SourceFile& file, const Line& as_written, std::int64_t x, std::int64_t y,
               std::string_view counting, Board& board) {
  const Grid& grid = board.grid;
  const bool on_board = x >= 0 && x < grid.width && y >= 0 && y < grid.height;
  if (on_board) board.start = static_cast<int>(y * grid.width + x);
  if (on_board && !board.is_mine(*board.start)) return;
  file.fail(as_written.number, fmt::format("the start cell '{}' is {}; {}", excerpt(as_written.text),
                                           on_board ? "a mine" : "off the board", counting));
}

Board read_plain(const SourceFile& file) {
  const std::vector<Line> rows = plain_rows(file);
  const Grid grid = checked_grid(file, rows[0].number, std::ssize(symbols_of(rows[0].text)), std::ssize(rows));
  return read_rows(file, rows, grid, {'*', '.'}, "the first row has");
}

Board read_uci(const SourceFile& file) {
  const std::vector<Line> lines = content_rows(file);
  const auto [height, width] = *integer_pair(lines[0].text);
  const Grid grid = checked_grid(file, lines[0].number, width, height);
  const std::vector<Line> rows = without_trailer({lines.begin() + 2, lines.end()}, grid.height, grid.width, "01");
  check_row_count(file, rows, grid.height, lines[0].number);
  Board board = read_rows(file, rows, grid, {'1', '0', digits_of}, "the header (rows, then columns) promises");
  const auto [x, y] = *integer_pair(lines[1].text);
  set_start(file, lines[1], std::max<std::int64_t>(x, 0) - 1, grid.height - std::max<std::int64_t>(y, 0),
            "X counts from 1 at the left, and Y from 1 at the bottom", board);
  return board;
}

/// The values of the header's lines by their keys, and the rows between "Board:" and "Events:".
struct RawvfParts {
  std::map<std::string, Line> fields;
  std::vector<Line> rows;
};

RawvfParts split_rawvf(const SourceFile& file) {
  RawvfParts parts;
  for (const Line& line : file.lines()) {
    const RawvfField field = rawvf_field(line.text);
    const std::string_view row = trim(line.text, separators);
    if (field.key == "events") break;
    if (!field.key.empty()) {
      parts.fields[field.key] = {line.number, field.value};
    } else if (parts.fields.contains("board") && !row.empty() && !row.starts_with('#')) {
      parts.rows.push_back({line.number, row});
    }
  }
  return parts;
}

std::int64_t rawvf_number(const SourceFile& file, const RawvfParts& parts, std::string_view key) {
  const auto field = parts.fields.find(to_lower(key));
  if (field == parts.fields.end()) file.fail(0, fmt::format("this RAWVF file has no '{}:' line", key));
  const auto number = parse_integer(field->second.text);
  if (!number) {
    file.fail(field->second.number,
              fmt::format("{} must be a whole number, not '{}'", key, excerpt(field->second.text)));
  }
  return *number;
}

Board read_rawvf(const SourceFile& file) {
  const RawvfParts parts = split_rawvf(file);
  const std::int64_t width = rawvf_number(file, parts, "Width");
  const std::int64_t height = rawvf_number(file, parts, "Height");
  const Grid grid = checked_grid(file, parts.fields.at("width").number, width, height);
  if (!parts.fields.contains("board")) file.fail(0, "this RAWVF file has no 'Board:' line");
  const std::vector<Line> rows = without_trailer(parts.rows, grid.height, grid.width, "*0");
  check_row_count(file, rows, grid.height, parts.fields.at("height").number);
  Board board = read_rows(file, rows, grid, {'*', '0'}, "Width is");
  if (const auto mines = parts.fields.find("mines");
      mines != parts.fields.end() && rawvf_number(file, parts, "Mines") != std::ssize(board.mines)) {
    file.fail(mines->second.number,
              fmt::format("Mines is {}, but the board has {}", mines->second.text, board.mines.size()));
  }
  if (const auto start = parts.fields.find("arenastart"); start != parts.fields.end()) {
    const auto [x, y] = integer_pair(start->second.text).value_or(std::pair(-1, -1));
    set_start(file, start->second, x, y, "it is X and Y, from 0 at the top left", board);
  }
  return board;
}

Board read_mbf(const SourceFile& file) {
  const std::string& bytes = file.bytes();
  const MbfHeader header = *mbf_header(bytes);
  if (!has_mbf_length(bytes)) {
    file.fail(0, fmt::format("an MBF file with {} is {} bytes long, but this one is {}", counted(header.mines, "mine"),
                             header.file_size(), bytes.size()));
  }
  Board board{header.grid};
  for (std::size_t at = MbfHeader::bytes; at < header.file_size(); at += 2) {
    const int x = static_cast<unsigned char>(bytes[at]);
    const int y = static_cast<unsigned char>(bytes[at + 1]);
    if (!board.grid.contains(x, y)) {
      file.fail(0, fmt::format("the mine at byte {}, ({},{}), is off the {}x{} board", at, x, y, board.grid.width,
                               board.grid.height));
    }
    board.mines.push_back(y * board.grid.width + x);
  }
  std::ranges::sort(board.mines);
  if (const auto twice = std::ranges::adjacent_find(board.mines); twice != board.mines.end()) {
    file.fail(0, fmt::format("the mine at {} is listed twice", board.grid.name_of(*twice)));
  }
  return board;
}

Board read_by_kind(const SourceFile& file) {
  switch (kind_of(file)) {
    case FileKind::plain:
      return read_plain(file);
    case FileKind::mbf:
      return read_mbf(file);
    case FileKind::rawvf:
      return read_rawvf(file);
    case FileKind::uci:
      return read_uci(file);
    case FileKind::position:
      file.fail(0,
                "this is a position, which does not say where the mines are, so it cannot be played; "
                "'arena solve minesweeper' and 'arena show minesweeper' take it");
    case FileKind::unknown:
      break;
  }
  if (trim(file.text()).empty()) file.fail(0, "the file is empty");
  const std::vector<Line> rows = content_rows(file);
  file.fail(rows.empty() ? 0 : rows[0].number,
            "this is no minesweeper file: a board is rows of '*' and '.', a UCI world, RAWVF or MBF, "
            "and a position begins with its size and mines, as in 9x9/10");
}

}  // namespace

Board read_board(const SourceFile& file) {
  Board board = read_by_kind(file);
  if (std::ssize(board.mines) == board.grid.cells()) file.fail(0, "every cell is a mine, so there is nothing to open");
  return board;
}

std::optional<MbfHeader> mbf_header(std::string_view bytes) {
  const auto byte = [&](std::size_t at) { return int{static_cast<unsigned char>(bytes[at])}; };
  if (bytes.size() < MbfHeader::bytes || byte(0) == 0 || byte(1) == 0) return std::nullopt;
  return MbfHeader{{byte(0), byte(1)}, byte(2) << 8 | byte(3)};
}

RawvfField rawvf_field(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos) return {};
  return {to_lower(trim(line.substr(0, colon), separators)), trim(line.substr(colon + 1), separators)};
}

}  // namespace arena::games::minesweeper
