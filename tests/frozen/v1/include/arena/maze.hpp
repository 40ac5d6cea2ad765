// Graph mazes. An agent is a struct with `Answer act(const Maze& maze)`, followed by ARENA_AGENT(TheStruct).
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "plugin.hpp"

namespace arena::maze {

using sdk::Params;
using sdk::Random;

/// Given to the agent's constructor, if it takes one.
struct Briefing : sdk::CommonBriefing {};

/// Where a room is drawn; y grows downward.
struct Point {
  double x = 0;
  double y = 0;
};

/// An undirected graph of rooms, numbered from 0.
struct Maze {
  int start = 0;
  int finish = 0;
  /// `neighbours[room]` are the rooms one hallway away.
  std::vector<std::vector<int>> neighbours;
  std::vector<Point> positions;

  int size() const { return static_cast<int>(neighbours.size()); }
};

using Rooms = std::vector<int>;

/// An empty list is a claim ("no path", "not 2-colourable"). A part that is never assigned, or is assigned `{}`, is
/// missing and so wrong: write `Rooms{}` for the empty list.
struct Answer {
  /// A path from start to finish that repeats no room.
  std::optional<Rooms> dfs;
  /// A shortest such path.
  std::optional<Rooms> bfs;
  /// The rooms of one colour: exactly one end of every hallway.
  std::optional<Rooms> coloring;
};

/// The messages of proto/arena/maze/v1/maze.proto.
struct Protocol {
  static constexpr const char* id = "maze";
  using Briefing = maze::Briefing;
  using View = Maze;
  using Action = Answer;

  static void read_briefing(std::string_view /*bytes*/, Briefing& /*briefing*/) {}
  static Maze first_view(const Briefing& /*briefing*/) { return {}; }

  static void observe(std::string_view bytes, Maze& maze) {
    maze = {};
    std::vector<int> degrees;
    std::vector<int> ends;
    std::vector<double> x;
    std::vector<double> y;
    for (sdk::wire::Reader in(bytes); in.next();) {
      if (in.field() == 1) maze.start = in.integer();
      if (in.field() == 2) maze.finish = in.integer();
      if (in.field() == 3) in.append_to(degrees);
      if (in.field() == 4) in.append_to(ends);
      if (in.field() == 5) in.append_to(x);
      if (in.field() == 6) in.append_to(y);
    }
    maze.neighbours.reserve(degrees.size());
    auto first = ends.begin();
    for (const int degree : degrees) {
      if (degree < 0 || degree > ends.end() - first) throw std::runtime_error("the referee's maze is malformed");
      maze.neighbours.emplace_back(first, first + degree);
      first += degree;
    }
    maze.positions.resize(degrees.size());
    for (std::size_t room = 0; room < std::min({degrees.size(), x.size(), y.size()}); ++room) {
      maze.positions[room] = {x[room], y[room]};
    }
  }

  static void write(const Answer& answer, const Maze& /*maze*/, sdk::wire::Writer& out) {
    unsigned field = 1;
    for (const std::optional<Rooms>* part : {&answer.dfs, &answer.bfs, &answer.coloring}) {
      if (part->has_value()) {
        sdk::wire::Writer rooms;
        rooms.packed(1, **part);
        out.message(field, rooms.bytes());
      }
      ++field;
    }
  }
};

}  // namespace arena::maze

#ifndef ARENA_AGENT
#define ARENA_AGENT(Agent) ARENA_DEFINE_PLUGIN(::arena::maze::Protocol, Agent, "Answer act(const Maze& maze)")
#endif
