#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "arena/core/game.hpp"
#include "arena/core/source_file.hpp"
#include "arena/minesweeper/rules/board.hpp"

namespace arena::games::minesweeper {

/// A board in any of its formats. Throws `InputError` with file, line and cause.
Board read_board(const SourceFile& file);

/// `format` is "uci", which needs a start cell, "plain", "mbf" or "rawvf". Plain and MBF files keep no start cell.
/// Throws `InputError` if the format cannot hold the board.
WrittenFile write_board(const Board& board, std::string_view format);

struct MbfHeader {
  static constexpr std::size_t bytes = 4;

  Grid grid;
  int mines = 0;

  std::size_t file_size() const { return bytes + 2 * static_cast<std::size_t>(mines); }
};

/// Empty if the file is too short for a header, or the header has no cells.
std::optional<MbfHeader> mbf_header(std::string_view bytes);

/// A RAWVF line, "Key: value". The key is in lower case, and empty where the line has none.
struct RawvfField {
  std::string key;
  std::string_view value;
};

RawvfField rawvf_field(std::string_view line);

}  // namespace arena::games::minesweeper
