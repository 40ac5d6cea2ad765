#include "arena/mms/tools.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"
#include "arena/micromouse/drawing/captions.hpp"
#include "arena/micromouse/drawing/picture.hpp"
#include "arena/micromouse/maze_files.hpp"
#include "arena/mms/best_run.hpp"
#include "arena/mms/colours.hpp"
#include "arena/mms/rules.hpp"
#include "arena/mms/trace.hpp"

namespace arena::games::mms {
namespace {

using micromouse::Edge;
using micromouse::Picture;

std::optional<double> best_cost(const Maze& maze, const BestRuns& runs) {
  return runs.cost_from(runs.best_pose_in(maze.start()));
}

std::string best_cost_line(std::optional<double> cost) {
  return cost ? fmt::format("cheapest run: {}", *cost) : "no route: the goal is unreachable";
}

void label_best_moves(const Maze& maze, const BestRuns& runs, Picture& picture) {
  for (const Cell cell : maze.cells()) {
    const Pose pose = runs.best_pose_in(cell);
    const std::optional<double> cost = runs.cost_from(pose);
    if (cost > 0) picture.look(cell) = {std::string(micromouse::arrow(pose.heading)), fmt::format("{:.0f}", *cost)};
  }
}

void draw_mark(const Mark& mark, Cell cell, const Maze& maze, Picture& picture) {
  if (mark.kind == Mark::Kind::text) {
    picture.look(cell).label = mark.value;
  } else if (mark.kind == Mark::Kind::colour) {
    if (mark.value.empty()) picture.look(cell).tint.reset();
    for (const auto& [letter, tint] : colours) {
      if (mark.value.starts_with(letter)) picture.look(cell).tint = tint;
    }
  } else if (maze.contains(cell.step(mark.side))) {
    const bool open = maze.is_open(cell, mark.side);
    const Edge drawn = open ? Edge::imagined_wall : Edge::wall;
    const Edge undrawn = open ? Edge::open : Edge::unseen_wall;
    picture.edge(edge_of(cell, mark.side)) = mark.kind == Mark::Kind::set_wall ? drawn : undrawn;
  }
}

/// The maze with the program's drawing as it stood at the end.
Picture final_drawing(const Trace& trace) {
  const bool draws_walls = std::ranges::count(trace.marks, Mark::Kind::set_wall, &Mark::kind) > 0;
  Picture picture(trace.maze, draws_walls ? Edge::unseen_wall : Edge::wall);
  picture.unseen_wall_name = "wall not drawn";

  // Only what follows the last clearing of every cell can show, so that clearing itself has nothing to do.
  const auto last_clearing = [&](Mark::Kind kind) {
    const auto clears = [&](const Mark& mark) { return mark.kind == kind && !mark.cell; };
    return std::find_if(trace.marks.rbegin(), trace.marks.rend(), clears).base();
  };
  const auto first_colour = last_clearing(Mark::Kind::colour);
  const auto first_text = last_clearing(Mark::Kind::text);
  for (auto mark = trace.marks.begin(); mark != trace.marks.end(); ++mark) {
    const bool cleared = (mark->kind == Mark::Kind::colour && mark < first_colour) ||
                         (mark->kind == Mark::Kind::text && mark < first_text);
    if (!cleared) draw_mark(*mark, *mark->cell, trace.maze, picture);
  }
  return picture;
}

void draw_movements(const Trace& trace, Picture& picture) {
  picture.mouse = Pose{}.place;
  for (std::size_t i = 0; i < trace.movements.size(); ++i) {
    const Movement& movement = trace.movements[i];
    picture.mouse = movement.to.place;
    if (movement.crashed && free_half_steps(trace.maze, movement.to, 1) == 0) {
      picture.bumps.push_back(movement.to.advanced(1).place);
    }
    if (movement.kind != Movement::Kind::forward || movement.from == movement.to) continue;
    const bool best = i >= trace.best_begin && i < trace.best_end;
    (best ? picture.route : picture.wandering).push_back({movement.from.place, movement.to.place});
  }
  picture.wandering_name = "other moves";
  picture.route_name = "best run";
}

std::string describe(std::string_view name, const Tally& tally) {
  return fmt::format("{}: turns {} + effective distance {} = {}", name, tally.turns, tally.effective_distance,
                     tally.cost());
}

}  // namespace

std::vector<ToolOption> MmsTools::show_options() const { return micromouse::route_options(); }

ToolResult MmsTools::show(const SourceFile& file, const SourceFile* answer, const ToolRequest& request) const {
  micromouse::refuse_answer(answer);
  const Maze maze = with_mms_marks(micromouse::read_maze(file));
  const BestRuns runs(maze, rules_for(maze, request.settings).unit);
  Picture picture(maze);
  picture.caption = {micromouse::describe(maze) + "; " + best_cost_line(best_cost(maze, runs))};
  if (request.options.contains("route")) {
    for (const auto& [from, to] : runs.best_run()) {
      if (from.place != to.place) picture.route.push_back({from.place, to.place});
    }
    picture.route_name = "cheapest run";
  }
  if (request.options.contains("moves")) label_best_moves(maze, runs, picture);
  return {draw(picture, request)};
}

ToolResult MmsTools::solve(const SourceFile& file, const ToolRequest& request) const {
  const Maze maze = with_mms_marks(micromouse::read_maze(file));
  const BestRuns runs(maze, rules_for(maze, request.settings).unit);
  const std::optional<double> cost = best_cost(maze, runs);
  const bool json = request.format == "json";
  if (json && !cost) return {"{\"cheapest_run\": null, \"commands\": null}\n"};

  std::vector<std::string> commands;
  for (const Manoeuvre& manoeuvre : runs.best_run()) {
    commands.push_back(json ? '"' + manoeuvre.command() + '"' : manoeuvre.command() + '\n');
  }
  if (json) return {fmt::format("{{\"cheapest_run\": {}, \"commands\": [{}]}}\n", *cost, join(commands, ", "))};
  return {best_cost_line(cost) + '\n' + join(commands, "")};
}

std::string MmsTools::draw_replay(const Playthrough& playthrough, const ToolRequest& request) const {
  const Trace trace = trace_of(playthrough);
  Picture picture = final_drawing(trace);
  draw_movements(trace, picture);
  const BestRuns runs(trace.maze, rules_for(trace.maze, playthrough.settings).unit);
  picture.caption = micromouse::outcome_caption(playthrough, request);
  const std::optional<Tally>& best = trace.stats.best();
  picture.caption.push_back(best ? describe("best run", *best) : "no run reached the centre");
  picture.caption.push_back(describe("in all", trace.stats.total()));
  picture.caption.push_back("with the map known, " + best_cost_line(best_cost(trace.maze, runs)));
  return draw(picture, request);
}

}  // namespace arena::games::mms
