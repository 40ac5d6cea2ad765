// The mms simulator's rules. An agent is a struct with `Command act(const Senses& now)`, followed by
// ARENA_AGENT(TheStruct). It lives for one maze, and is given the Briefing if it has a constructor that takes one.
// A program that already speaks mms's text protocol needs none of this: it runs as it is.
#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "plugin.hpp"

namespace arena::mms {

using sdk::Params;
using sdk::Random;

/// Clockwise, in steps of 45 degrees.
enum class Heading { north, north_east, east, south_east, south, south_west, west, north_west };

/// Where something lies as the mouse sees it; also clockwise, in steps of 45 degrees.
enum class Side { front, front_right, right, back_right, back, back_left, left, front_left };

/// The headings along which cells are neighbours.
inline constexpr std::array<Heading, 4> compass = {Heading::north, Heading::east, Heading::south, Heading::west};

/// The heading that lies on `side` of a mouse that faces `heading`.
constexpr Heading turned(Heading heading, Side side) {
  return static_cast<Heading>((static_cast<int>(heading) + static_cast<int>(side)) % 8);
}

/// The side on which a mouse that faces `heading` has `target`.
constexpr Side side_of(Heading heading, Heading target) {
  return static_cast<Side>((static_cast<int>(target) - static_cast<int>(heading) + 8) % 8);
}

/// (0,0) is the bottom-left cell; x grows to the east and y to the north.
struct Cell {
  int x = 0;
  int y = 0;

  constexpr Cell step(Heading heading, int length = 1) const {
    constexpr std::array<int, 8> eastward = {0, 1, 1, 1, 0, -1, -1, -1};
    return {x + eastward[static_cast<int>(heading)] * length,
            y + eastward[static_cast<int>(turned(heading, Side::right))] * length};
  }
  friend constexpr bool operator==(Cell a, Cell b) { return a.x == b.x && a.y == b.y; }
  friend constexpr bool operator!=(Cell a, Cell b) { return !(a == b); }
  friend constexpr bool operator<(Cell a, Cell b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }
};

struct Briefing : sdk::CommonBriefing {
  int width = 0;
  int height = 0;
  /// The most moves, turns and resets.
  int move_limit = 0;
  /// The most queries and drawing commands.
  int query_limit = 0;

  bool contains(Cell cell) const { return cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height; }

  /// The central 1, 2 or 4 cells.
  std::vector<Cell> goals() const {
    std::vector<Cell> centre;
    for (int x = (width - 1) / 2; x <= width / 2; ++x) {
      for (int y = (height - 1) / 2; y <= height / 2; ++y) centre.push_back({x, y});
    }
    return centre;
  }
};

/// The answer to the last command: `none` before the first, and after a drawing command.
enum class Reply { none, ack, crash, yes, no, number };

struct Senses {
  Reply reply = Reply::none;
  /// Set when `reply` is `Reply::number`.
  double number = 0;
  /// An edge belongs to the cell north or east of it.
  Cell cell;
  /// The exact place, in half cells: the middle of cell (x,y) is (2x+1, 2y+1).
  int half_x = 0;
  int half_y = 0;
  Heading heading = Heading::north;
  /// Whether a wall or a post is within one half-step.
  bool wall_front = false;
  bool wall_right = false;
  bool wall_back = false;
  bool wall_left = false;
  /// How many runs have reached the goal.
  int finished_runs = 0;
};

/// Make one with the functions below.
struct Command {
  /// An arena.mms.v1.Command.
  int code = 0;
  int count = 0;
  Cell cell;
  std::string text;
};

/// Ends the episode, as a program does by exiting. Every later move would add to the score.
inline Command stop() { return {1, 0, {}, {}}; }

inline Command move_forward(int cells = 1) { return {2, cells, {}, {}}; }
inline Command move_forward_half(int half_steps = 1) { return {3, half_steps, {}, {}}; }
inline Command turn_left() { return {4, 0, {}, {}}; }
inline Command turn_right() { return {5, 0, {}, {}}; }
inline Command turn_left_45() { return {6, 0, {}, {}}; }
inline Command turn_right_45() { return {7, 0, {}, {}}; }
/// Back to the start, with 15 added to the next run.
inline Command ack_reset() { return {8, 0, {}, {}}; }

/// Asks whether a wall is within `half_steps`. The reply is `yes` or `no`.
inline Command ask_wall(Side side, int half_steps = 1) { return {9 + static_cast<int>(side), half_steps, {}, {}}; }
/// Asks for a statistic, such as "best-run-turns" or "score". The reply is a number, -1 when it is unset.
inline Command get_stat(std::string name) { return {20, 0, {}, std::move(name)}; }

/// Drawing shows in the replay, and changes nothing else. `side` is 'n', 'e', 's' or 'w'.
inline Command set_wall(Cell cell, char side) { return {21, 0, cell, std::string(1, side)}; }
inline Command clear_wall(Cell cell, char side) { return {22, 0, cell, std::string(1, side)}; }
/// `colour` is one of mms's letters, such as 'r', 'g', 'b' or 'y'.
inline Command set_color(Cell cell, char colour) { return {23, 0, cell, std::string(1, colour)}; }
inline Command clear_color(Cell cell) { return {24, 0, cell, {}}; }
inline Command clear_all_color() { return {25, 0, {}, {}}; }
inline Command set_text(Cell cell, std::string text) { return {26, 0, cell, std::move(text)}; }
inline Command clear_text(Cell cell) { return {27, 0, cell, {}}; }
inline Command clear_all_text() { return {28, 0, {}, {}}; }

/// The messages of proto/arena/mms/v1/mms.proto.
struct Protocol {
  static constexpr const char* id = "mms";
  using Briefing = mms::Briefing;
  using View = Senses;
  using Action = Command;

  static void read_briefing(std::string_view bytes, Briefing& briefing) {
    for (sdk::wire::Reader in(bytes); in.next();) {
      if (in.field() == 1) briefing.width = in.integer();
      if (in.field() == 2) briefing.height = in.integer();
      if (in.field() == 3) briefing.move_limit = in.integer();
      if (in.field() == 4) briefing.query_limit = in.integer();
    }
  }

  static Senses first_view(const Briefing& /*briefing*/) { return {}; }

  static double read_number(const sdk::wire::Reader& in) {
    std::vector<double> values;
    in.append_to(values);
    return values.empty() ? 0 : values.back();
  }

  static void observe(std::string_view bytes, Senses& now) {
    now = {};
    for (sdk::wire::Reader in(bytes); in.next();) {
      if (in.field() == 1) now.reply = static_cast<Reply>(in.integer());
      if (in.field() == 2) now.number = read_number(in);
      if (in.field() == 3) now.half_x = in.integer();
      if (in.field() == 4) now.half_y = in.integer();
      if (in.field() == 5) now.heading = static_cast<Heading>(in.integer() - 1);
      if (in.field() == 6) now.wall_front = in.number() != 0;
      if (in.field() == 7) now.wall_right = in.number() != 0;
      if (in.field() == 8) now.wall_back = in.number() != 0;
      if (in.field() == 9) now.wall_left = in.number() != 0;
      if (in.field() == 10) now.finished_runs = in.integer();
    }
    now.cell = {now.half_x / 2, now.half_y / 2};
  }

  static void write(const Command& command, const Senses& /*senses*/, sdk::wire::Writer& out) {
    out.integer(1, command.code);
    out.integer(2, command.count);
    out.integer(3, command.cell.x);
    out.integer(4, command.cell.y);
    out.text(5, command.text);
  }
};

}  // namespace arena::mms

#ifndef ARENA_AGENT
#define ARENA_AGENT(Agent) ARENA_DEFINE_PLUGIN(::arena::mms::Protocol, Agent, "Command act(const Senses& now)")
#endif
