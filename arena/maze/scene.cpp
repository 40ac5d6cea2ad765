#include "arena/maze/scene.hpp"

#include <fmt/core.h>

#include "arena/core/text.hpp"

namespace arena::games::maze {

std::string headline(const Maze& maze) {
  return fmt::format("{}, {}, from room {} to room {}", counted(maze.size(), "room"),
                     counted(maze.hallways().size(), "hallway"), maze.start, maze.finish);
}

std::string caption(const Scene& scene, Part part) {
  const std::string_view name = part_names[part];
  if (scene.mistakes && (*scene.mistakes)[part]) return fmt::format("{}: wrong: {}", name, *(*scene.mistakes)[part]);
  if (!scene.answer[part]) return {};
  std::string claim = counted(scene.answer[part]->size(), "room");
  if (scene.answer[part]->empty() && part != coloring) claim = "the finish is unreachable";
  if (scene.answer[part]->empty() && part == coloring && !scene.maze.ends.empty()) claim = "not 2-colourable";
  return fmt::format("{}: {}{}", name, scene.mistakes ? "right, " : "", claim);
}

Marks marks_of(const Maze& maze, const Answer& answer, Part part) {
  Marks marks{.listed = std::vector<bool>(maze.size())};
  if (!answer[part]) return marks;
  const Rooms& rooms = *answer[part];
  bool tracing = part != coloring;
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    tracing = tracing && maze.has_room(rooms[i]);
    if (!maze.has_room(rooms[i])) continue;
    if (tracing && i > 0 && rooms[i - 1] != rooms[i]) {
      (maze.has_hallway(rooms[i - 1], rooms[i]) ? marks.steps : marks.leaps).push_back({rooms[i - 1], rooms[i]});
    }
    tracing = tracing && !marks.listed[rooms[i]];
    marks.listed[rooms[i]] = true;
  }
  return marks;
}

}  // namespace arena::games::maze
