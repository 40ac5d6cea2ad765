#include "arena/maze/solver.hpp"

#include <algorithm>

namespace arena::games::maze {

Rooms depth_first_path(const Maze& maze) {
  std::vector<bool> visited(maze.size());
  std::vector<std::uint32_t> next_end = maze.first_end;
  Rooms path{maze.start};
  visited[maze.start] = true;
  while (!path.empty() && path.back() != maze.finish) {
    const Room room = path.back();
    if (next_end[room] == maze.first_end[room + 1]) {
      path.pop_back();
    } else if (const Room next = maze.ends[next_end[room]++]; !visited[next]) {
      visited[next] = true;
      path.push_back(next);
    }
  }
  return path;
}

Rooms shortest_path(const Maze& maze) {
  constexpr Room unreached = -1;
  Rooms came_from(maze.size(), unreached);
  Rooms queue{maze.start};
  came_from[maze.start] = maze.start;
  for (std::size_t head = 0; head < queue.size() && came_from[maze.finish] == unreached; ++head) {
    for (const Room next : maze.neighbours(queue[head])) {
      if (came_from[next] != unreached) continue;
      came_from[next] = queue[head];
      queue.push_back(next);
    }
  }
  if (came_from[maze.finish] == unreached) return {};
  Rooms path{maze.finish};
  while (path.back() != maze.start) path.push_back(came_from[path.back()]);
  std::ranges::reverse(path);
  return path;
}

TwoColouring two_colouring(const Maze& maze) {
  enum class Paint : char { none, first, second };
  std::vector<Paint> paints(maze.size(), Paint::none);
  TwoColouring colouring;
  for (Room root = 0; root < maze.size(); ++root) {
    Rooms pending;
    if (paints[root] == Paint::none) {
      paints[root] = Paint::first;
      pending.push_back(root);
    }
    while (!pending.empty()) {
      const Room room = pending.back();
      pending.pop_back();
      for (const Room next : maze.neighbours(room)) {
        if (paints[next] == paints[room]) return {.on_odd_cycle = Hallway{room, next}};
        if (paints[next] != Paint::none) continue;
        paints[next] = paints[room] == Paint::first ? Paint::second : Paint::first;
        pending.push_back(next);
      }
    }
    if (paints[root] == Paint::first) colouring.rooms.push_back(root);
  }
  return colouring;
}

Answer solve(const Maze& maze) { return {depth_first_path(maze), shortest_path(maze), two_colouring(maze).rooms}; }

}  // namespace arena::games::maze
