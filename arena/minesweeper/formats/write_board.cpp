#include <fmt/core.h>

#include "arena/core/errors.hpp"
#include "arena/core/suggest.hpp"
#include "arena/minesweeper/formats/board_files.hpp"

namespace arena::games::minesweeper {
namespace {

std::string rows_of(const Board& board, char mine, char safe, std::string_view gap = "") {
  std::string text;
  for (int cell = 0; cell < board.grid.cells(); ++cell) {
    text += board.is_mine(cell) ? mine : safe;
    text += (cell + 1) % board.grid.width == 0 ? "\n" : gap;
  }
  return text;
}

std::string as_uci(const Board& board) {
  const auto [width, height] = board.grid;
  const int start = board.start.value();
  return fmt::format("{} {}\n{} {}\n{}", height, width, start % width + 1, height - start / width,
                     rows_of(board, '1', '0', " "));
}

std::string as_rawvf(const Board& board) {
  const auto [width, height] = board.grid;
  const std::string start =
      board.start ? fmt::format("ArenaStart: {} {}\n", *board.start % width, *board.start / width) : "";
  return fmt::format("RawVF_Version: Rev6\nProgram: Arena\nWidth: {}\nHeight: {}\nMines: {}\n{}Board:\n{}Events:\n",
                     width, height, board.mines.size(), start, rows_of(board, '*', '0'));
}

std::string as_mbf(const Board& board) {
  constexpr int longest_side = 255;
  const auto [width, height] = board.grid;
  if (width > longest_side || height > longest_side) {
    throw InputError(fmt::format("MBF holds boards of up to {0}x{0} cells, not {1}x{2}", longest_side, width, height));
  }
  std::string bytes;
  const auto add_pair = [&](int first, int second) { bytes += {static_cast<char>(first), static_cast<char>(second)}; };
  const int mines = static_cast<int>(board.mines.size());
  add_pair(width, height);
  add_pair(mines >> 8, mines & 0xFF);
  for (const int mine : board.mines) add_pair(mine % width, mine / width);
  return bytes;
}

}  // namespace

WrittenFile write_board(const Board& board, std::string_view format) {
  if (format == "uci") return {".txt", as_uci(board)};
  if (format == "plain") return {".txt", rows_of(board, '*', '.')};
  if (format == "mbf") return {".mbf", as_mbf(board)};
  if (format == "rawvf") return {".rawvf", as_rawvf(board)};
  throw InputError(not_found("board format", format, {"uci", "plain", "mbf", "rawvf"}));
}

}  // namespace arena::games::minesweeper
