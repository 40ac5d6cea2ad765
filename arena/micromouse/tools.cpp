#include "arena/micromouse/tools.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "arena/micromouse/console.hpp"
#include "arena/micromouse/drawing/captions.hpp"
#include "arena/micromouse/drawing/picture.hpp"
#include "arena/micromouse/maze_files.hpp"
#include "arena/micromouse/routes.hpp"
#include "arena/micromouse/setup.hpp"
#include "arena/micromouse/trace.hpp"

namespace arena::games::micromouse {
namespace {

Maze maze_in(const SourceFile& file, const Settings& settings) {
  const Setup setup(settings);
  const Maze maze = read_maze(file);
  if (const std::optional<std::string> misfit = setup.misfit(maze)) file.fail(0, *misfit);
  return setup.applied_to(maze);
}

std::vector<Step> best_steps(const Maze& maze, const Routes& routes) {
  std::vector<Step> steps;
  Cell cell = maze.start();
  for (const Move move : routes.best_route()) {
    steps.push_back({2, cell, move, destination(maze, cell, move)});
    cell = steps.back().to;
  }
  return steps;
}

Leg leg_of(const Step& step) { return {middle_of(step.from), middle_of(step.to)}; }

std::string fewest_steps_line(std::optional<int> steps) {
  return steps ? fmt::format("fewest steps: {}", *steps) : "no route: the goal is unreachable";
}

std::string step_line(std::size_t number, const Step& step) {
  if (step.move.length == 0) return fmt::format("{:>4}. wait on {}", number, to_text(step.from));
  return fmt::format("{:>4}. {} {} {} {}", number, name_of(step.move.direction), step.move.length,
                     step.blocked() ? "into a wall, staying on" : "to", to_text(step.to));
}

std::string solution_json(const Maze& maze, std::optional<int> fewest, const std::vector<Step>& steps) {
  if (!fewest) return "{\"fewest_steps\": null, \"route\": null, \"actions\": null}\n";
  constexpr std::array<std::string_view, 4> names = {"UP", "RIGHT", "DOWN", "LEFT"};
  std::vector<std::string> stops = {fmt::format("[{}, {}]", maze.start().x, maze.start().y)};
  std::vector<std::string> actions;
  for (const Step& step : steps) {
    stops.push_back(fmt::format("[{}, {}]", step.to.x, step.to.y));
    actions.push_back(fmt::format(R"({{"direction": "DIRECTION_{}", "length": {}}})",
                                  names[index_of(step.move.direction)], step.move.length));
  }
  return fmt::format("{{\"fewest_steps\": {}, \"route\": [{}], \"actions\": [{}]}}\n", *fewest, join(stops, ", "),
                     join(actions, ", "));
}

void label_best_moves(const Maze& maze, const Routes& routes, Picture& picture) {
  for (const Cell cell : maze.cells()) {
    const std::optional<Move> move = routes.best_move(cell);
    if (!move) continue;
    picture.look(cell).label = fmt::format("{}{}", arrow(2 * index_of(move->direction)), move->length);
    picture.look(cell).note = std::to_string(*routes.steps_from(cell));
  }
}

Picture picture_of(const Trace& trace) {
  const Maze& maze = trace.maze;
  Picture picture(maze, Edge::unseen_wall);
  const auto arrive = [&](Cell cell) {
    picture.mouse = middle_of(cell);
    for (const Direction direction : directions) picture.reveal(cell, direction, maze.open_cells(cell, direction));
  };
  arrive(maze.start());
  for (const Step& step : trace.steps) {
    const Direction direction = step.move.direction;
    if (step.blocked()) {
      const HalfCell wall = edge_of(step.from.step(direction, maze.open_cells(step.from, direction)), direction);
      if (picture.bumps.empty() || picture.bumps.back() != wall) picture.bumps.push_back(wall);
    } else if (step.from != step.to) {
      (step.run == 1 ? picture.wandering : picture.route).push_back(leg_of(step));
      arrive(step.to);
    }
  }
  picture.wandering_name = "run 1";
  picture.route_name = "run 2";
  picture.unseen_wall_name = "wall never sensed";
  return picture;
}

}  // namespace

std::vector<ToolOption> MouseTools::show_options() const { return route_options(); }

ToolResult MouseTools::show(const SourceFile& file, const SourceFile* answer, const ToolRequest& request) const {
  refuse_answer(answer);
  const Maze maze = maze_in(file, request.settings);
  const Routes routes(maze);
  Picture picture(maze);
  picture.caption = {describe(maze) + "; " + fewest_steps_line(routes.steps_from(maze.start()))};
  if (request.options.contains("route")) {
    for (const Step& step : best_steps(maze, routes)) picture.route.push_back(leg_of(step));
    picture.route_name = "best route";
  }
  if (request.options.contains("moves")) label_best_moves(maze, routes, picture);
  return {draw(picture, request)};
}

ToolResult MouseTools::solve(const SourceFile& file, const ToolRequest& request) const {
  const Maze maze = maze_in(file, request.settings);
  const Routes routes(maze);
  const std::optional<int> fewest = routes.steps_from(maze.start());
  const std::vector<Step> steps = best_steps(maze, routes);
  if (request.format == "json") return {solution_json(maze, fewest, steps)};

  std::string text = fewest_steps_line(fewest) + '\n';
  for (std::size_t i = 0; i < steps.size(); ++i) text += step_line(i + 1, steps[i]) + '\n';
  return {text};
}

std::string MouseTools::draw_replay(const Playthrough& playthrough, const ToolRequest& request) const {
  const Trace trace = trace_of(playthrough);
  Picture picture = picture_of(trace);
  const std::size_t run1 = std::ranges::count(trace.steps, 1, &Step::run);
  picture.caption = outcome_caption(playthrough, request);
  picture.caption.push_back(fmt::format("run 1: {}; run 2: {}; with the map known, {}", counted(run1, "step"),
                                        counted(trace.steps.size() - run1, "step"),
                                        fewest_steps_line(Routes(trace.maze).steps_from(trace.maze.start()))));
  if (playthrough.outcome.verdict != Verdict::solved && !trace.steps.empty()) {
    constexpr std::size_t steps_listed = 6;
    picture.caption.emplace_back("the last steps:");
    for (std::size_t i = trace.steps.size() - std::min(steps_listed, trace.steps.size()); i < trace.steps.size(); ++i) {
      picture.caption.push_back(step_line(i + 1, trace.steps[i]));
    }
  }
  return draw(picture, request);
}

std::unique_ptr<Console> MouseTools::console(std::string_view briefing) const { return make_console(briefing); }

}  // namespace arena::games::micromouse
