#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/maze/judge.hpp"
#include "arena/maze/maze.hpp"

namespace arena::games::maze {

/// What a drawing shows.
struct Scene {
  Maze maze;
  Answer answer;
  /// Set if the answer is somebody's, and not our own solution.
  std::optional<Mistakes> mistakes;
};

/// "9 rooms, 8 hallways, from 0 to 8".
std::string headline(const Maze& maze);

/// "bfs: 7 rooms", "bfs: right, 7 rooms" or "bfs: wrong: 9 rooms, the shortest has 7". Empty if there is nothing to
/// say.
std::string caption(const Scene& scene, Part part);

/// What can be drawn of one part of an answer, however wrong it is.
struct Marks {
  /// One for each room.
  std::vector<bool> listed;
  /// A path's steps along hallways, and those through walls, up to its first repeated or unknown room.
  std::vector<Hallway> steps;
  std::vector<Hallway> leaps;
};

Marks marks_of(const Maze& maze, const Answer& answer, Part part);

}  // namespace arena::games::maze
