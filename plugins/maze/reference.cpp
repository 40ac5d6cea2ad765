// Answers all three parts in linear time. Nothing recurses, since a corridor may be deeper than the call stack.
#include <algorithm>
#include <arena/maze.hpp>
#include <vector>

using namespace arena::maze;

namespace {

/// The stack of a depth-first search is the path from the start to the room that it is in.
Rooms depth_first_path(const Maze& maze) {
  std::vector<bool> visited(maze.size());
  std::vector<std::size_t> tried(maze.size());
  Rooms path{maze.start};
  visited[maze.start] = true;
  while (!path.empty() && path.back() != maze.finish) {
    const int room = path.back();
    if (tried[room] == maze.neighbours[room].size()) {
      path.pop_back();
    } else if (const int next = maze.neighbours[room][tried[room]++]; !visited[next]) {
      visited[next] = true;
      path.push_back(next);
    }
  }
  return path;
}

constexpr int unreached = -1;

/// A breadth-first search, which gives each room that `origin` reaches its distance from it.
void measure_from(int origin, const Maze& maze, std::vector<int>& distance) {
  Rooms queue{origin};
  distance[origin] = 0;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const int room = queue[head];
    for (const int next : maze.neighbours[room]) {
      if (distance[next] != unreached) continue;
      distance[next] = distance[room] + 1;
      queue.push_back(next);
    }
  }
}

/// From the start, always step to a room that is nearer to the finish.
Rooms shortest_path(const Maze& maze) {
  std::vector<int> distance(maze.size(), unreached);
  measure_from(maze.finish, maze, distance);
  if (distance[maze.start] == unreached) return {};
  Rooms path{maze.start};
  for (int room = maze.start; room != maze.finish; path.push_back(room)) {
    const Rooms& choices = maze.neighbours[room];
    room = *std::find_if(choices.begin(), choices.end(), [&](int next) { return distance[next] < distance[room]; });
  }
  return path;
}

/// Rooms at an even distance share a colour. A hallway between two rooms at the same distance closes an odd cycle.
Rooms one_colour(const Maze& maze) {
  std::vector<int> distance(maze.size(), unreached);
  Rooms even;
  for (int room = 0; room < maze.size(); ++room) {
    if (distance[room] == unreached) measure_from(room, maze, distance);
    for (const int next : maze.neighbours[room]) {
      if (distance[next] == distance[room]) return {};
    }
    if (distance[room] % 2 == 0) even.push_back(room);
  }
  return even;
}

struct Reference {
  Answer act(const Maze& maze) { return {depth_first_path(maze), shortest_path(maze), one_colour(maze)}; }
};

}  // namespace

ARENA_AGENT(Reference)
