#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "arena/core/playthrough.hpp"
#include "arena/mms/lattice.hpp"
#include "arena/mms/stats.hpp"

namespace arena::games::mms {

struct Movement {
  enum class Kind { forward, turn, reset };

  Kind kind = Kind::forward;
  Pose from;
  Pose to;
  bool crashed = false;
  /// As they stood afterwards.
  double total_cost = 0;
  std::optional<double> best_cost;
  double score = 0;
  /// Which of the episode's actions it was, counted from 1.
  std::size_t action = 0;
};

/// A wall or a post that the mouse found, by asking or by crashing.
struct Sighting {
  /// How many movements came before it.
  std::size_t time = 0;
  HalfCell wall;
};

/// A drawing command that named a cell of the maze, or all of them.
struct Mark {
  enum class Kind { set_wall, clear_wall, colour, text };

  Kind kind = Kind::text;
  /// How many movements came before it.
  std::size_t time = 0;
  /// Empty for every cell.
  std::optional<Cell> cell;
  /// Of a wall.
  micromouse::Direction side = micromouse::Direction::up;
  /// The colour's letter, or the text, in printable ASCII; empty to clear it.
  std::string value;
};

/// What happened in an episode, for drawing it.
struct Trace {
  Maze maze;
  std::vector<Movement> movements;
  std::vector<Mark> marks;
  /// The first of each wall. An agent that never asks reads the four walls of its observations instead.
  std::vector<Sighting> sightings;
  /// The best run is the movements from `best_begin` up to `best_end`; both are 0 if none finished.
  std::size_t best_begin = 0;
  std::size_t best_end = 0;
  Stats stats;
};

/// Referees the actions again.
Trace trace_of(const Playthrough& playthrough);

}  // namespace arena::games::mms
