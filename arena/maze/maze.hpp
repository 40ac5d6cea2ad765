#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "arena/core/svg.hpp"

namespace arena::games::maze {

using Room = std::int32_t;
using Rooms = std::vector<Room>;

inline constexpr std::size_t most_rooms = 4'000'000;
inline constexpr std::size_t most_hallways = 16'000'000;

struct Hallway {
  Room from = 0;
  Room to = 0;
};

/// An undirected graph whose rooms are numbered from 0. Each hallway is listed once at each of its ends.
struct Maze {
  Room start = 0;
  Room finish = 0;
  /// For drawing only; y grows downward.
  std::vector<Point> places;
  /// Where each room's neighbours begin in `ends`, and then the size of `ends`.
  std::vector<std::uint32_t> first_end{0};
  Rooms ends;

  Room size() const { return static_cast<Room>(places.size()); }
  bool has_room(Room room) const { return room >= 0 && room < size(); }
  std::span<const Room> neighbours(Room room) const {
    return std::span(ends).subspan(first_end[room], first_end[room + 1] - first_end[room]);
  }
  /// Takes time in proportion to the number of `from`'s neighbours.
  bool has_hallway(Room from, Room to) const;
  /// Each one once, from its lower room.
  std::vector<Hallway> hallways() const;
};

/// A maze in which rooms list their neighbours in the order of `hallways`, which must all differ.
Maze make_maze(std::vector<Point> places, const std::vector<Hallway>& hallways, Room start, Room finish);

/// The parts of an answer, in the order in which a program prints them.
enum Part : std::size_t { dfs, bfs, coloring };
inline constexpr std::array<Part, 3> all_parts = {dfs, bfs, coloring};
inline constexpr std::array<std::string_view, 3> part_names = {"dfs", "bfs", "coloring"};

/// Indexed by `Part`. An empty list is a claim, and a part with no list is wrong.
using Answer = std::array<std::optional<Rooms>, 3>;

}  // namespace arena::games::maze
