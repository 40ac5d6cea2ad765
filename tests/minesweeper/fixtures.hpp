#pragma once

#include <string>
#include <vector>

#include "arena/core/errors.hpp"
#include "arena/core/keyed_stream.hpp"
#include "arena/minesweeper/formats/board_files.hpp"
#include "arena/minesweeper/formats/position_files.hpp"
#include "arena/minesweeper/rules/messages.hpp"
#include "tests/support/games.hpp"

namespace arena::games::minesweeper {

inline KeyedStream seeded(std::string_view seed) { return KeyedStream(hash_of({seed})); }

inline SourceFile file_of(std::string content) { return {"f.txt", std::move(content)}; }

inline Board board_of(std::string rows, std::optional<int> start = std::nullopt) {
  Board board = read_board(file_of(std::move(rows)));
  if (start) board.start = start;
  return board;
}

inline Position position_from(std::string text) { return read_position(file_of(std::move(text))); }

inline std::string reveal(std::vector<int> cells) { return encode(Action{std::move(cells)}); }

/// The message of the `InputError` that `work` throws; empty if it throws none.
template <class Work>
std::string refusal(const Work& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace arena::games::minesweeper
