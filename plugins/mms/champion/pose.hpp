#pragma once

#include <array>

#include "../../micromouse/champion/chart.hpp"

namespace arena::mms::champion {

using micromouse::champion::Chart;
using micromouse::champion::Spot;

inline constexpr int heading_count = 8;

/// On the middle of a cell or of an edge.
struct Pose {
  Spot spot = 0;
  /// Eighths of a turn, clockwise from north.
  int heading = 0;

  Pose turned(int eighths) const { return {spot, (heading + eighths) & (heading_count - 1)}; }
};

/// One command: a turn of 1 or 2 eighths, clockwise if positive, or else a move.
struct Manoeuvre {
  int eighths = 0;
  int half_steps = 0;
};

/// The first command that brings a mouse from one heading to another.
inline Manoeuvre turn_between(int from, int to) {
  constexpr std::array<int, heading_count> first_turns = {0, 1, 2, 2, 2, -2, -2, -1};
  return {.eighths = first_turns[(to - from) & (heading_count - 1)]};
}

/// The offset in the chart of a half-step, for each heading.
inline std::array<int, heading_count> half_steps_of(const Chart& chart) {
  const auto [up, right, down, left] = chart.headings();
  return {up, up + right, right, down + right, down, down + left, left, up + left};
}

/// How far the mouse is known to see, and so to drive, along its heading.
struct Sight {
  int half_steps = 0;
  /// Whether the next half-step is onto an unseen edge, and not a wall or a post.
  bool ends_unseen = false;
};

inline Sight sight_from(const Chart& chart, Pose pose) {
  const int half_step = half_steps_of(chart)[pose.heading];
  int count = 0;
  Spot next = pose.spot + half_step;
  for (; Chart::is_edge(next) ? chart.is_open(next) : !chart.is_post(next); next += half_step) ++count;
  return {count, chart.is_unseen(next)};
}

}  // namespace arena::mms::champion
