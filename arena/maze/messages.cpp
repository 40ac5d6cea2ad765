#include "arena/maze/messages.hpp"

#include <algorithm>
#include <numeric>

#include "arena/core/errors.hpp"
#include "arena/core/proto_json.hpp"
#include "arena/maze/v1/instance.pb.h"

namespace arena::games::maze {
namespace {

namespace wire = arena::maze::v1;

void fill(wire::Observation& message, const Maze& maze) {
  message.set_start(maze.start);
  message.set_finish(maze.finish);
  message.mutable_neighbours()->Assign(maze.ends.begin(), maze.ends.end());
  message.mutable_degrees()->Reserve(maze.size());
  message.mutable_x()->Reserve(maze.size());
  message.mutable_y()->Reserve(maze.size());
  for (Room room = 0; room < maze.size(); ++room) {
    message.add_degrees(maze.neighbours(room).size());
    message.add_x(maze.places[room].x);
    message.add_y(maze.places[room].y);
  }
}

/// Whether every index in the message is in range.
bool is_sound(const wire::Observation& message) {
  const int rooms = message.degrees_size();
  const auto is_room = [&](std::uint32_t room) { return room < static_cast<std::uint32_t>(rooms); };
  const auto ends = std::accumulate(message.degrees().begin(), message.degrees().end(), std::int64_t{0});
  return message.x_size() == rooms && message.y_size() == rooms && message.neighbours_size() == ends &&
         is_room(message.start()) && is_room(message.finish()) &&
         std::all_of(message.neighbours().begin(), message.neighbours().end(), is_room);
}

Maze maze_of(bool parsed, const wire::Observation& message) {
  if (!parsed || !is_sound(message)) throw InputError("a stored maze is damaged");
  Maze maze{.start = static_cast<Room>(message.start()), .finish = static_cast<Room>(message.finish())};
  maze.ends.assign(message.neighbours().begin(), message.neighbours().end());
  maze.places.reserve(message.degrees_size());
  for (int room = 0; room < message.degrees_size(); ++room) {
    maze.places.push_back({message.x(room), message.y(room)});
    maze.first_end.push_back(maze.first_end.back() + message.degrees(room));
  }
  return maze;
}

void fill(wire::Rooms& message, const Rooms& rooms) { message.mutable_rooms()->Assign(rooms.begin(), rooms.end()); }

Rooms rooms_of(const wire::Rooms& message) { return {message.rooms().begin(), message.rooms().end()}; }

}  // namespace

std::string encode_instance(const Maze& maze) {
  wire::Instance message;
  fill(*message.mutable_maze(), maze);
  return message.SerializeAsString();
}

Maze decode_instance(std::string_view bytes) {
  wire::Instance message;
  const bool parsed = parse_untrusted(bytes, message);
  return maze_of(parsed, message.maze());
}

std::string encode_observation(const Maze& maze) {
  wire::Observation message;
  fill(message, maze);
  return message.SerializeAsString();
}

Maze decode_observation(std::string_view bytes) {
  wire::Observation message;
  const bool parsed = parse_untrusted(bytes, message);
  return maze_of(parsed, message);
}

std::string encode_action(const Answer& answer) {
  wire::Action message;
  if (answer[dfs]) fill(*message.mutable_dfs(), *answer[dfs]);
  if (answer[bfs]) fill(*message.mutable_bfs(), *answer[bfs]);
  if (answer[coloring]) fill(*message.mutable_coloring(), *answer[coloring]);
  return message.SerializeAsString();
}

std::optional<Answer> decode_action(std::string_view bytes) {
  wire::Action message;
  if (!parse_untrusted(bytes, message)) return std::nullopt;
  Answer answer;
  if (message.has_dfs()) answer[dfs] = rooms_of(message.dfs());
  if (message.has_bfs()) answer[bfs] = rooms_of(message.bfs());
  if (message.has_coloring()) answer[coloring] = rooms_of(message.coloring());
  return answer;
}

std::string action_as_json(std::string_view bytes) { return proto_json(bytes, wire::Action()); }

}  // namespace arena::games::maze
