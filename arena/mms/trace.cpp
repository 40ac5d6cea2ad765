#include "arena/mms/trace.hpp"

#include <algorithm>
#include <set>

#include "arena/micromouse/instance.hpp"
#include "arena/mms/command_line.hpp"
#include "arena/mms/episode.hpp"

namespace arena::games::mms {
namespace {

std::optional<Movement::Kind> movement_of(v1::Command command) {
  if (command == v1::COMMAND_MOVE_FORWARD || command == v1::COMMAND_MOVE_FORWARD_HALF) return Movement::Kind::forward;
  if (command >= v1::COMMAND_TURN_LEFT && command <= v1::COMMAND_TURN_RIGHT_45) return Movement::Kind::turn;
  return command == v1::COMMAND_ACK_RESET ? std::optional(Movement::Kind::reset) : std::nullopt;
}

std::optional<Mark> mark_of(const v1::Action& action) {
  const Cell cell{action.x(), action.y()};
  const std::size_t side = action.text().size() == 1 ? std::string_view("nesw").find(action.text()) : std::string::npos;
  switch (action.command()) {
    case v1::COMMAND_SET_WALL:
    case v1::COMMAND_CLEAR_WALL:
      if (side == std::string::npos) return std::nullopt;
      return Mark{.kind = action.command() == v1::COMMAND_SET_WALL ? Mark::Kind::set_wall : Mark::Kind::clear_wall,
                  .cell = cell,
                  .side = micromouse::directions[side]};
    case v1::COMMAND_SET_COLOR:
      if (action.text().size() != 1) return std::nullopt;
      return Mark{.kind = Mark::Kind::colour, .cell = cell, .value = cell_text(action.text())};
    case v1::COMMAND_CLEAR_COLOR:
      return Mark{.kind = Mark::Kind::colour, .cell = cell};
    case v1::COMMAND_CLEAR_ALL_COLOR:
      return Mark{.kind = Mark::Kind::colour};
    case v1::COMMAND_SET_TEXT:
      return Mark{.kind = Mark::Kind::text, .cell = cell, .value = cell_text(action.text())};
    case v1::COMMAND_CLEAR_TEXT:
      return Mark{.kind = Mark::Kind::text, .cell = cell};
    case v1::COMMAND_CLEAR_ALL_TEXT:
      return Mark{.kind = Mark::Kind::text};
    default:
      return std::nullopt;
  }
}

class Lookout {
 public:
  explicit Lookout(const Maze& maze) : maze_(maze) {}

  void look(Pose pose, int half_steps, std::size_t time) {
    const int free = free_half_steps(maze_, pose, half_steps);
    const HalfCell wall = pose.advanced(free + 1).place;
    if (free < half_steps && seen_.emplace(wall.x, wall.y).second) sightings_.push_back({time, wall});
  }

  void look_around(Pose pose, std::size_t time) {
    for (const int eighths : {0, 2, 4, 6}) look(pose.turned(eighths), 1, time);
  }

  const std::vector<Sighting>& sightings() const { return sightings_; }

 private:
  const Maze& maze_;
  std::set<std::pair<int, int>> seen_;
  std::vector<Sighting> sightings_;
};

Movement movement_made(Movement::Kind kind, Pose from, const MmsEpisode& episode) {
  const Stats& stats = episode.stats();
  const std::optional<double> best_cost = stats.best() ? std::optional(stats.best()->cost()) : std::nullopt;
  return {kind,      from,         episode.pose(), episode.last_reply() == v1::REPLY_CRASH, stats.total().cost(),
          best_cost, stats.score()};
}

std::vector<Sighting> observed_walls(const Trace& trace) {
  Lookout lookout(trace.maze);
  lookout.look_around({}, 0);
  for (std::size_t i = 0; i < trace.movements.size(); ++i) lookout.look_around(trace.movements[i].to, i + 1);
  return lookout.sightings();
}

}  // namespace

Trace trace_of(const Playthrough& playthrough) {
  Trace trace{micromouse::maze_of(playthrough.instance)};
  MmsEpisode episode(trace.maze, playthrough.settings);
  std::size_t run_begin = 0;
  Lookout lookout(trace.maze);
  bool asks = false;
  for (std::size_t number = 0; const std::string& action : playthrough.actions) {
    if (episode.outcome()) break;
    const Pose from = episode.pose();
    episode.apply(action);
    ++number;
    const v1::Command command = episode.last_action().command();

    if (const std::optional<Movement::Kind> kind = movement_of(command)) {
      if (from.cell() == trace.maze.start()) run_begin = trace.movements.size();
      trace.movements.push_back(movement_made(*kind, from, episode));
      trace.movements.back().action = number;
      if (trace.movements.back().crashed) lookout.look(episode.pose(), 1, trace.movements.size());
      if (episode.stats().best() != trace.stats.best()) {
        trace.best_begin = run_begin;
        trace.best_end = trace.movements.size();
      }
      trace.stats = episode.stats();
    } else if (command >= v1::COMMAND_WALL_FRONT && command <= v1::COMMAND_WALL_FRONT_LEFT) {
      asks = true;
      lookout.look(from.turned(command - v1::COMMAND_WALL_FRONT), std::max(episode.last_action().count(), 1),
                   trace.movements.size());
    } else if (std::optional<Mark> mark = mark_of(episode.last_action())) {
      mark->time = trace.movements.size();
      if (!mark->cell || trace.maze.contains(*mark->cell)) trace.marks.push_back(*std::move(mark));
    }
  }
  trace.sightings = asks ? lookout.sightings() : observed_walls(trace);
  return trace;
}

}  // namespace arena::games::mms
