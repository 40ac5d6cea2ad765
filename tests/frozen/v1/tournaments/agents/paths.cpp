// A maze agent that finds a path. The shortest path and the colouring are yours to write.
#include <arena/maze.hpp>
#include <vector>

using namespace arena::maze;

struct MyAgent {
  Answer act(const Maze& maze) {
    Answer answer;
    answer.dfs = depth_first_path(maze);
    // Right only when that path happens to be a shortest one: a breadth-first search always finds one.
    answer.bfs = answer.dfs;
    // The empty list claims that two colours are not enough. Where they are, list the rooms of one colour.
    answer.coloring = Rooms{};
    return answer;
  }

  // Empty if the finish is unreachable. It keeps its own stack: recursion would overflow in a long corridor.
  static Rooms depth_first_path(const Maze& maze) {
    std::vector<bool> visited(maze.size());
    Rooms path{maze.start};
    while (!path.empty() && path.back() != maze.finish) {
      visited[path.back()] = true;
      int onward = -1;
      for (const int neighbour : maze.neighbours[path.back()]) {
        if (!visited[neighbour]) onward = neighbour;
      }
      if (onward >= 0) {
        path.push_back(onward);
      } else {
        path.pop_back();
      }
    }
    return path;
  }
};

ARENA_AGENT(MyAgent)
