#include "arena/minesweeper/solver/position.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace arena::games::minesweeper {

bool Position::is_line() const { return std::ranges::max(sizes) == size(); }

std::vector<int> Position::neighbours(int cell) const {
  constexpr std::size_t flat_block = 9;
  std::vector<int> block;
  block.reserve(flat_block);
  block.push_back(cell);
  int stride = 1;
  for (const int length : sizes) {
    const int coordinate = cell / stride % length;
    for (std::size_t i = block.size(); i-- > 0;) {
      if (coordinate > 0) block.push_back(block[i] - stride);
      if (coordinate + 1 < length) block.push_back(block[i] + stride);
    }
    stride *= length;
  }
  block.erase(block.begin());
  return block;
}

std::vector<int> Position::coordinates(int cell) const {
  std::vector<int> result;
  result.reserve(sizes.size());
  for (const int length : sizes) {
    result.push_back(cell % length);
    cell /= length;
  }
  return result;
}

std::string Position::name_of(int cell) const { return fmt::format("({})", fmt::join(coordinates(cell), ",")); }

std::string Position::size_text() const { return fmt::format("{}", fmt::join(sizes, "x")); }

}  // namespace arena::games::minesweeper
