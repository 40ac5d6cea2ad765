// One byte for each cell of a 16x16 or 32x32 maze, column by column; a set bit is a wall.
// Mice keep marks of their own in the upper four bits, so those are ignored.
#include <fmt/core.h>

#include <algorithm>

#include "arena/micromouse/formats/cell_sides.hpp"
#include "arena/micromouse/formats/formats.hpp"

namespace arena::games::micromouse {
namespace {

/// 0 if no maze has this many bytes.
int side_for(std::size_t bytes) {
  if (bytes == 256) return 16;
  return bytes == 1024 ? 32 : 0;
}

/// Whether nine tenths of the outer wall stand, which neither text nor another game's bytes come near.
bool is_mostly_enclosed(std::string_view bytes, int side) {
  const Maze maze(side, side);
  int standing = 0;
  for (const Cell cell : maze.cells()) {
    for (const Direction direction : directions) {
      if (!maze.contains(cell.step(direction)) && (bytes[maze.index(cell)] & bit_of(direction)) != 0) ++standing;
    }
  }
  return 10 * standing >= 9 * 4 * side;
}

}  // namespace

bool looks_like_binary(const SourceFile& file) {
  const std::string& bytes = file.bytes();
  if (bytes.find_first_not_of("\t\n\r") == std::string::npos) return false;
  constexpr std::size_t too_short_to_tell = 64;
  if (bytes.size() > too_short_to_tell && std::ranges::all_of(bytes, [](unsigned char c) { return c <= all_sides; })) {
    return true;
  }
  const int side = side_for(bytes.size());
  return side != 0 && is_mostly_enclosed(bytes, side) && !looks_like_drawing(file);
}

Maze read_binary(const SourceFile& file) {
  const int side = side_for(file.bytes().size());
  if (side == 0) {
    file.fail(0,
              fmt::format("a binary maze has 256 bytes (16x16) or 1024 (32x32), but this has {}", file.bytes().size()));
  }
  std::vector<CellSides> sides;
  for (const unsigned char walls : file.bytes()) sides.push_back({.open = ~walls & all_sides});
  Maze maze(side, side);
  open_sides(file, sides, maze);
  return maze;
}

std::string write_binary(const Maze& maze) {
  std::string bytes;
  for (const Cell cell : maze.cells()) bytes += static_cast<char>(~maze.open_sides(cell) & all_sides);
  return bytes;
}

}  // namespace arena::games::micromouse
