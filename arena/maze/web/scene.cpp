#include "arena/maze/scene.hpp"

#include <algorithm>

#include "arena/core/json_text.hpp"
#include "arena/maze/projection.hpp"
#include "arena/maze/tools.hpp"
#include "arena/maze/web/first_wrong.hpp"

namespace arena::games::maze {

/// Embedded from viewer.js.
std::string_view embedded_viewer();

namespace {

/// Beyond these a room is smaller than a pixel or two.
constexpr std::size_t most_rooms_in_scene = 50'000, most_ends_in_scene = 400'000;

/// In units of the distance between neighbours.
JsonText points_json(const std::vector<Point>& points, double spacing) {
  constexpr int digits = 5;
  JsonText list = JsonText::array();
  for (const auto [x, y] : points) {
    list.push(JsonText::array({JsonText((x - margin) / spacing, digits), JsonText((y - margin) / spacing, digits)}));
  }
  return list;
}

JsonText part_json(const Scene& scene, Part part) {
  Rooms rooms = scene.answer[part].value_or(Rooms());
  JsonText wrong;
  if (scene.mistakes && (*scene.mistakes)[part]) {
    const FirstWrong first = scene.answer[part] ? first_wrong(scene.maze, part, rooms) : FirstWrong();
    wrong = JsonText::object({{"index", first.index}, {"rooms", first.rooms}});
    rooms.resize(std::min(rooms.size(), scene.maze.places.size() + 1));
  }
  return JsonText::object(
      {{"name", part_names[part]}, {"caption", caption(scene, part)}, {"rooms", rooms}, {"wrong", wrong}});
}

JsonText maze_json(const Maze& maze) {
  std::optional<Lattice> walled = find_lattice(maze);
  if (walled && !walled->square) walled.reset();
  const Projection projection = project(maze, walled);
  JsonText hallways = JsonText::array();
  for (const auto [from, to] : maze.hallways()) hallways.push(JsonText::array({from, to}));
  return JsonText::object({{"headline", headline(maze)},
                           {"start", maze.start},
                           {"finish", maze.finish},
                           {"width", (projection.size.x - 2 * margin) / projection.spacing},
                           {"height", (projection.size.y - 2 * margin) / projection.spacing},
                           {"centres", points_json(projection.centres, projection.spacing)},
                           {"hallways", hallways},
                           {"walled", walled.has_value()}});
}

}  // namespace

std::string_view MazeTools::viewer_script() const { return embedded_viewer(); }

std::string MazeTools::scene_json(const Playthrough& playthrough) const {
  const Scene scene = scene_of(playthrough);
  if (scene.maze.places.size() > most_rooms_in_scene || scene.maze.ends.size() > most_ends_in_scene) return "null";
  JsonText parts = JsonText::array();
  for (const Part part : all_parts) parts.push(part_json(scene, part));
  return JsonText::object({{"maze", maze_json(scene.maze)}, {"parts", parts}}).text();
}

}  // namespace arena::games::maze
