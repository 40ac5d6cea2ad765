#include "arena/mms/lattice.hpp"

namespace arena::games::mms {
namespace {

bool is_blocked(const Maze& maze, HalfCell place) {
  const bool between_columns = place.x % 2 == 0;
  const bool between_rows = place.y % 2 == 0;
  if (between_columns == between_rows) return between_columns;
  const Cell cell{place.x / 2, place.y / 2};
  const auto side = between_columns ? micromouse::Direction::left : micromouse::Direction::down;
  return !maze.contains(cell) || !maze.is_open(cell, side);
}

}  // namespace

Pose Pose::advanced(int half_steps) const {
  constexpr std::array<int, 8> eastward = {0, 1, 1, 1, 0, -1, -1, -1};
  return {{place.x + eastward[heading] * half_steps, place.y + eastward[turned(2).heading] * half_steps}, heading};
}

int free_half_steps(const Maze& maze, Pose pose, int most) {
  int count = 0;
  while (count < most && !is_blocked(maze, pose.advanced(count + 1).place)) ++count;
  return count;
}

Maze with_mms_marks(Maze maze) {
  maze.set_start({});
  maze.set_goals(maze.centre());
  return maze;
}

}  // namespace arena::games::mms
