#include "arena/maze/maze.hpp"

#include <algorithm>
#include <numeric>

namespace arena::games::maze {

bool Maze::has_hallway(Room from, Room to) const {
  return std::ranges::any_of(neighbours(from), [&](Room other) { return other == to; });
}

std::vector<Hallway> Maze::hallways() const {
  std::vector<Hallway> all;
  all.reserve(ends.size() / 2);
  for (Room room = 0; room < size(); ++room) {
    for (const Room neighbour : neighbours(room)) {
      if (room <= neighbour) all.push_back({room, neighbour});
    }
  }
  return all;
}

Maze make_maze(std::vector<Point> places, const std::vector<Hallway>& hallways, Room start, Room finish) {
  Maze maze{.start = start, .finish = finish, .places = std::move(places)};
  maze.first_end.assign(maze.places.size() + 1, 0);
  for (const auto [from, to] : hallways) {
    ++maze.first_end[from + 1];
    if (from != to) ++maze.first_end[to + 1];
  }
  std::partial_sum(maze.first_end.begin(), maze.first_end.end(), maze.first_end.begin());
  maze.ends.resize(maze.first_end.back());
  std::vector<std::uint32_t> next_end = maze.first_end;
  for (const auto [from, to] : hallways) {
    maze.ends[next_end[from]++] = to;
    if (from != to) maze.ends[next_end[to]++] = from;
  }
  return maze;
}

}  // namespace arena::games::maze
