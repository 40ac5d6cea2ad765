// Micromouse. An agent is a struct with `Move act(const Senses& now)`, followed by ARENA_AGENT(TheStruct).
// It lives for both runs of one maze, and is given the Briefing if it has a constructor that takes one.
#pragma once

#include <algorithm>
#include <array>
#include <climits>
#include <map>
#include <set>
#include <vector>

#include "plugin.hpp"

namespace arena::micromouse {

using sdk::Params;
using sdk::Random;

enum class Direction { up, right, down, left };

/// Clockwise from up.
inline constexpr std::array<Direction, 4> directions = {Direction::up, Direction::right, Direction::down,
                                                        Direction::left};
inline constexpr int longest_move = 3;

constexpr Direction turn_right(Direction direction) { return directions[(static_cast<int>(direction) + 1) % 4]; }
constexpr Direction opposite(Direction direction) { return turn_right(turn_right(direction)); }
constexpr Direction turn_left(Direction direction) { return turn_right(opposite(direction)); }

/// (0,0) is the bottom-left cell; x grows to the right and y upward.
struct Cell {
  int x = 0;
  int y = 0;

  constexpr Cell step(Direction direction, int length = 1) const {
    const int across = direction == Direction::right ? 1 : direction == Direction::left ? -1 : 0;
    const int upward = direction == Direction::up ? 1 : direction == Direction::down ? -1 : 0;
    return {x + across * length, y + upward * length};
  }
  friend constexpr bool operator==(Cell a, Cell b) { return a.x == b.x && a.y == b.y; }
  friend constexpr bool operator!=(Cell a, Cell b) { return !(a == b); }
  friend constexpr bool operator<(Cell a, Cell b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }
};

constexpr int manhattan(Cell a, Cell b) { return std::max(a.x - b.x, b.x - a.x) + std::max(a.y - b.y, b.y - a.y); }

struct Briefing : sdk::CommonBriefing {
  int width = 0;
  int height = 0;
  Cell start;
  /// Empty when the goal is hidden.
  std::vector<Cell> goals;
  /// For both runs together.
  int step_limit = 0;
};

struct Senses {
  Cell cell;
  /// 1 while exploring, 2 while racing.
  int run = 0;
  bool on_goal = false;
  /// Whether `cell` is the start, the only place where run 1 may end.
  bool on_start = false;
  Cell start;
  std::array<int, 4> open_cells{};

  /// The open cells before the next wall: 0 means a wall right here.
  int open(Direction direction) const { return open_cells[static_cast<int>(direction)]; }
};

/// `{Direction::up, 2}`, or `end_exploration()`.
struct Move {
  Direction direction = Direction::up;
  /// 0 to 3 cells, for one step. A move that would cross a wall goes nowhere.
  int length = 0;
  bool ends_exploration = false;
};

/// Ends run 1, at no cost. Legal only on the start cell.
constexpr Move end_exploration() { return {Direction::up, 0, true}; }

/// One value for each cell.
template <class Value>
class Grid {
 public:
  Grid(int width, int height, Value value = {}) : width_(width), height_(height), values_(width * height, value) {}

  bool contains(Cell cell) const { return cell.x >= 0 && cell.x < width_ && cell.y >= 0 && cell.y < height_; }
  decltype(auto) operator[](Cell cell) { return values_[cell.y * width_ + cell.x]; }
  decltype(auto) operator[](Cell cell) const { return values_[cell.y * width_ + cell.x]; }

 private:
  int width_;
  int height_;
  std::vector<Value> values_;
};

enum class Edge : unsigned char { unknown, open, wall };

/// How to treat an edge that the mouse has not sensed.
enum class Unseen { open, wall };

inline constexpr int unreachable = INT_MAX;

/// The walls that a mouse has sensed so far, and routes among them.
class KnownMaze {
 public:
  KnownMaze(int width, int height) : width_(width), height_(height), edges_(width, height) {
    for (const Cell cell : cells()) {
      for (const Direction direction : directions) {
        if (!contains(cell.step(direction))) set(cell, direction, Edge::wall);
      }
    }
  }
  explicit KnownMaze(const Briefing& briefing) : KnownMaze(briefing.width, briefing.height) {}

  int width() const { return width_; }
  int height() const { return height_; }
  bool contains(Cell cell) const { return edges_.contains(cell); }
  std::vector<Cell> cells() const {
    std::vector<Cell> all;
    all.reserve(width_ * height_);
    for (int index = 0; index < width_ * height_; ++index) all.push_back({index % width_, index / width_});
    return all;
  }

  Edge edge(Cell cell, Direction direction) const { return edges_[cell][static_cast<int>(direction)]; }

  /// Sets an edge from both of its sides.
  void set(Cell cell, Direction direction, Edge state) {
    edges_[cell][static_cast<int>(direction)] = state;
    const Cell beyond = cell.step(direction);
    if (contains(beyond)) edges_[beyond][static_cast<int>(opposite(direction))] = state;
  }

  /// Takes in all that the sensors show. Returns whether any of it was new.
  bool learn(const Senses& now) {
    bool learned = false;
    for (const Direction direction : directions) {
      for (int distance = 0; distance <= now.open(direction); ++distance) {
        const Cell cell = now.cell.step(direction, distance);
        learned = learned || edge(cell, direction) == Edge::unknown;
        set(cell, direction, distance < now.open(direction) ? Edge::open : Edge::wall);
      }
    }
    return learned;
  }

  /// The longest move, 0 to 3, that can be made from `cell`.
  int reach(Cell cell, Direction direction, Unseen unseen) const {
    int length = 0;
    for (; length < longest_move; ++length) {
      const Edge next = edge(cell.step(direction, length), direction);
      if (next == Edge::wall || (next == Edge::unknown && unseen == Unseen::wall)) break;
    }
    return length;
  }

  /// The fewest steps from each cell to any of `targets`, or `unreachable`.
  Grid<int> steps_to(const std::vector<Cell>& targets, Unseen unseen) const {
    Grid<int> steps(width_, height_, unreachable);
    std::vector<Cell> queue = targets;
    for (const Cell target : targets) steps[target] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Cell from = queue[next];
      for (const Direction direction : directions) {
        for (int length = reach(from, direction, unseen); length > 0; --length) {
          const Cell to = from.step(direction, length);
          if (steps[to] != unreachable) continue;
          steps[to] = steps[from] + 1;
          queue.push_back(to);
        }
      }
    }
    return steps;
  }

  /// The longest of the moves through known openings that most lower `steps`; a move of length 0 if none does.
  Move best_move(Cell from, const Grid<int>& steps) const {
    Move best;
    for (const Direction direction : directions) {
      for (int length = reach(from, direction, Unseen::wall); length > 0; --length) {
        const int after = steps[from.step(direction, length)];
        const int after_best = steps[from.step(best.direction, best.length)];
        if (after < after_best || (after == after_best && best.length > 0 && length > best.length))
          best = {direction, length};
      }
    }
    return best;
  }

 private:
  int width_;
  int height_;
  Grid<std::array<Edge, 4>> edges_;
};

/// The messages of proto/arena/micromouse/v1/micromouse.proto.
struct Protocol {
  static constexpr const char* id = "micromouse";
  using Briefing = micromouse::Briefing;
  using View = Senses;
  using Action = Move;

  static Cell read_cell(std::string_view bytes) {
    Cell cell;
    for (sdk::wire::Reader in(bytes); in.next();) {
      if (in.field() == 1) cell.x = in.integer();
      if (in.field() == 2) cell.y = in.integer();
    }
    return cell;
  }

  static void read_briefing(std::string_view bytes, Briefing& briefing) {
    for (sdk::wire::Reader in(bytes); in.next();) {
      if (in.field() == 1) briefing.width = in.integer();
      if (in.field() == 2) briefing.height = in.integer();
      if (in.field() == 3) briefing.start = read_cell(in.bytes());
      if (in.field() == 4) briefing.goals.push_back(read_cell(in.bytes()));
      if (in.field() == 5) briefing.step_limit = in.integer();
    }
  }

  static Senses first_view(const Briefing& briefing) {
    Senses senses;
    senses.start = briefing.start;
    return senses;
  }

  static void observe(std::string_view bytes, Senses& senses) {
    Senses now;
    now.start = senses.start;
    for (sdk::wire::Reader in(bytes); in.next();) {
      if (in.field() == 1) now.cell = read_cell(in.bytes());
      if (in.field() == 2) now.run = in.integer();
      if (in.field() == 3) now.on_goal = in.number() != 0;
      if (in.field() >= 4 && in.field() <= 7) now.open_cells[in.field() - 4] = in.integer();
    }
    now.on_start = now.cell == now.start;
    senses = now;
  }

  static void write(const Move& move, const Senses& /*senses*/, sdk::wire::Writer& out) {
    if (move.ends_exploration) return out.integer(3, 1);
    out.integer(1, static_cast<std::int64_t>(move.direction) + 1);
    out.integer(2, move.length);
  }
};

}  // namespace arena::micromouse

#ifndef ARENA_AGENT
#define ARENA_AGENT(Agent) ARENA_DEFINE_PLUGIN(::arena::micromouse::Protocol, Agent, "Move act(const Senses& now)")
#endif
