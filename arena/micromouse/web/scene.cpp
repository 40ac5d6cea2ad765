#include "arena/micromouse/web/scene.hpp"

#include "arena/micromouse/routes.hpp"
#include "arena/micromouse/tools.hpp"
#include "arena/micromouse/trace.hpp"

namespace arena::games::micromouse {
namespace {

JsonText best_route_json(const Maze& maze) {
  Cell cell = maze.start();
  JsonText stops = JsonText::array({place_json(middle_of(cell))});
  for (const Move move : Routes(maze).best_route()) {
    cell = destination(maze, cell, move);
    stops.push(place_json(middle_of(cell)));
  }
  return stops;
}

}  // namespace

JsonText place_json(HalfCell place) { return JsonText::array({place.x, place.y}); }

JsonText maze_json(const Maze& maze) {
  std::string open_sides;
  for (const Cell cell : maze.cells()) open_sides += "0123456789abcdef"[maze.open_sides(cell)];
  JsonText goals = JsonText::array();
  for (const Cell goal : maze.goals()) goals.push(place_json(middle_of(goal)));
  return JsonText::object({{"width", maze.width()},
                           {"height", maze.height()},
                           {"openSides", open_sides},
                           {"start", place_json(middle_of(maze.start()))},
                           {"goals", goals}});
}

std::string_view MouseTools::viewer_script() const { return embedded_viewer(); }

std::string MouseTools::scene_json(const Playthrough& playthrough) const {
  const Trace trace = trace_of(playthrough);
  JsonText steps = JsonText::array();
  std::size_t run1 = 0;
  for (const Step& step : trace.steps) {
    const HalfCell to = middle_of(step.to);
    steps.push(JsonText::array({to.x, to.y, index_of(step.move.direction), step.move.length}));
    run1 += step.run == 1 ? 1 : 0;
  }
  return JsonText::object({{"maze", maze_json(trace.maze)},
                           {"steps", steps},
                           {"run1", run1},
                           {"solved", playthrough.outcome.verdict == Verdict::solved},
                           {"bestRoute", best_route_json(trace.maze)}})
      .text();
}

}  // namespace arena::games::micromouse
