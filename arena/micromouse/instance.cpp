#include "arena/micromouse/instance.hpp"

#include "arena/core/errors.hpp"
#include "arena/core/proto_json.hpp"
#include "arena/micromouse/messages.hpp"
#include "arena/micromouse/routes.hpp"
#include "arena/micromouse/v1/instance.pb.h"

namespace arena::games::micromouse {
namespace {

bool is_side(int length) { return length >= 1 && length <= longest_side; }

std::optional<Maze> maze_from(const v1::Instance& message) {
  if (!is_side(message.width()) || !is_side(message.height())) return std::nullopt;
  Maze maze(message.width(), message.height());
  if (std::ssize(message.open_sides()) != maze.cell_count()) return std::nullopt;
  for (const Cell cell : maze.cells()) {
    for (const Direction side : {Direction::up, Direction::right}) {
      const bool open = (message.open_sides()[maze.index(cell)] & bit_of(side)) != 0;
      if (open && maze.contains(cell.step(side))) maze.open(cell, side);
    }
  }

  std::vector<Cell> goals;
  for (const v1::Cell& goal : message.goals()) {
    goals.push_back(cell_of(goal));
    if (!maze.contains(goals.back())) return std::nullopt;
  }
  if (goals.empty() || !maze.contains(cell_of(message.start()))) return std::nullopt;
  maze.set_goals(std::move(goals));
  maze.set_start(cell_of(message.start()));
  return maze;
}

}  // namespace

std::string instance_data(const Maze& maze) {
  v1::Instance message;
  message.set_width(maze.width());
  message.set_height(maze.height());
  for (const Cell cell : maze.cells()) *message.mutable_open_sides() += static_cast<char>(maze.open_sides(cell));
  store(maze.start(), *message.mutable_start());
  for (const Cell goal : maze.goals()) store(goal, *message.add_goals());
  return message.SerializeAsString();
}

Maze maze_of(const Instance& instance) {
  v1::Instance message;
  std::optional<Maze> maze = parse_untrusted(instance.data, message) ? maze_from(message) : std::nullopt;
  if (!maze) throw InputError(instance.name, 0, "the stored maze is damaged");
  return *std::move(maze);
}

std::optional<std::string> why_unplayable(const Maze& maze) {
  if (maze.is_goal(maze.start())) return "the start " + to_text(maze.start()) + " is itself a goal cell";
  if (!Routes(maze, 1).steps_from(maze.start())) {
    return "the goal is unreachable: no route leads to it from the start " + to_text(maze.start());
  }
  return std::nullopt;
}

}  // namespace arena::games::micromouse
