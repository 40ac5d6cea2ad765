#include "arena/maze/judge.hpp"

#include <fmt/core.h>

#include "arena/core/text.hpp"
#include "arena/maze/solver.hpp"

namespace arena::games::maze {
namespace {

using Mistake = std::optional<std::string>;

/// Marks `room` in `listed`, unless it is unknown or marked already.
Mistake mark_once(const Maze& maze, Room room, std::vector<bool>& listed) {
  if (!maze.has_room(room)) return fmt::format("there is no room {} (the last is {})", room, maze.size() - 1);
  if (listed[room]) return fmt::format("room {} is listed twice", room);
  listed[room] = true;
  return std::nullopt;
}

Mistake path_mistake(const Maze& maze, const Rooms& path, std::size_t shortest) {
  if (path.empty()) {
    if (shortest == 0) return std::nullopt;
    return fmt::format("an empty path says that the finish is unreachable, but a path of {} reaches it",
                       counted(shortest, "room"));
  }
  if (path.front() != maze.start) return fmt::format("begins at {}, but the start is {}", path.front(), maze.start);
  std::vector<bool> listed(maze.size());
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (Mistake mistake = mark_once(maze, path[i], listed)) return mistake;
    if (i > 0 && !maze.has_hallway(path[i - 1], path[i])) {
      return fmt::format("no hallway from {} to {}", path[i - 1], path[i]);
    }
  }
  if (shortest == 0) return "the finish is unreachable, so the path must be empty";
  if (path.back() != maze.finish) return fmt::format("ends at {}, but the finish is {}", path.back(), maze.finish);
  return std::nullopt;
}

Mistake shortest_path_mistake(const Rooms& path, std::size_t shortest) {
  if (path.size() > shortest) return fmt::format("{} rooms, the shortest has {}", path.size(), shortest);
  return std::nullopt;
}

Mistake colouring_mistake(const Maze& maze, const Rooms& rooms) {
  if (const std::optional<Hallway> hallway = two_colouring(maze).on_odd_cycle) {
    if (rooms.empty()) return std::nullopt;
    return fmt::format("the hallway from {} to {} lies on an odd cycle, so the list must be empty", hallway->from,
                       hallway->to);
  }
  if (rooms.empty() && !maze.ends.empty()) return "an empty list says that two colours are not enough, but they are";
  std::vector<bool> listed(maze.size());
  for (const Room room : rooms) {
    if (Mistake mistake = mark_once(maze, room, listed)) return mistake;
  }
  for (const auto [from, to] : maze.hallways()) {
    if (listed[from] != listed[to]) continue;
    return fmt::format("rooms {} and {} share a hallway, and {} listed", from, to,
                       listed[from] ? "both are" : "neither is");
  }
  return std::nullopt;
}

}  // namespace

Mistakes judge(const Maze& maze, const Answer& answer) {
  const std::size_t shortest = shortest_path(maze).size();
  const Mistake missing = "missing or unreadable";
  const auto as_path = [&](Part part) { return answer[part] ? path_mistake(maze, *answer[part], shortest) : missing; };
  Mistakes mistakes;
  mistakes[dfs] = as_path(dfs);
  // Many give one path for both.
  mistakes[bfs] = answer[bfs] == answer[dfs] ? mistakes[dfs] : as_path(bfs);
  if (!mistakes[bfs]) mistakes[bfs] = shortest_path_mistake(*answer[bfs], shortest);
  mistakes[coloring] = answer[coloring] ? colouring_mistake(maze, *answer[coloring]) : missing;
  return mistakes;
}

Outcome outcome_of(const Mistakes& mistakes) {
  Outcome outcome;
  std::vector<std::string> details;
  for (const Part part : all_parts) {
    outcome.metrics.push_back({std::string(part_names[part]), mistakes[part] ? 0.0 : 1.0});
    if (mistakes[part]) details.push_back(fmt::format("{}: {}", part_names[part], *mistakes[part]));
  }
  outcome.verdict = details.empty() ? Verdict::solved : Verdict::failed;
  outcome.score = static_cast<double>(all_parts.size() - details.size()) / all_parts.size();
  outcome.detail = join(details, "; ");
  return outcome;
}

Outcome outcome_of(const Fault& fault) {
  Outcome outcome{.verdict = fault.verdict, .detail = fault.detail};
  for (const std::string_view name : part_names) outcome.metrics.push_back({std::string(name), 0});
  return outcome;
}

}  // namespace arena::games::maze
