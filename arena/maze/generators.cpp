#include "arena/maze/generators.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "arena/core/disjoint_sets.hpp"
#include "arena/maze/layout.hpp"
#include "arena/maze/solver.hpp"

namespace arena::games::maze {
namespace {

/// In a maze with several routes, one in this many of the walls that a spanning tree leaves is opened.
constexpr std::size_t walls_per_shortcut = 7;

/// An 8 MiB stack holds this many calls only if each takes under 28 bytes.
constexpr int corridor_columns = 600;
constexpr int corridor_rows = 500;

std::vector<Point> lattice_places(const Shape& shape) {
  std::vector<Point> places;
  for (int row = 0; row < shape.rows; ++row) {
    for (int column = 0; column < shape.columns; ++column) {
      places.push_back(shape.tiling == Tiling::square ? Point{1.0 * column, 1.0 * row}
                                                      : Point{2.0 * column + row % 2, 2.0 * row});
    }
  }
  return places;
}

std::vector<Hallway> lattice_hallways(const Shape& shape) {
  std::vector<Hallway> hallways;
  for (Room room = 0; room < shape.rows * shape.columns; ++room) {
    const int row = room / shape.columns;
    const int column = room % shape.columns;
    if (column + 1 < shape.columns) hallways.push_back({room, room + 1});
    if (row + 1 == shape.rows) continue;
    hallways.push_back({room, room + shape.columns});
    const int slant = row % 2 == 0 ? -1 : 1;
    if (shape.tiling == Tiling::triangular && column + slant >= 0 && column + slant < shape.columns) {
      hallways.push_back({room, room + shape.columns + slant});
    }
  }
  return hallways;
}

/// The first of `walls` that would give `tree` a second route. One that only closes a loop in a dead end would not.
std::vector<Hallway>::iterator find_bypass(const Maze& tree, std::vector<Hallway>& walls) {
  std::vector<bool> on_route(tree.size());
  for (const Room room : shortest_path(tree)) on_route[room] = true;
  DisjointSets branches(tree.size());
  for (const Hallway& hallway : tree.hallways()) {
    if (!on_route[hallway.from] || !on_route[hallway.to]) branches.join(hallway.from, hallway.to);
  }
  return std::find_if(walls.begin(), walls.end(), [&](Hallway wall) { return branches.join(wall.from, wall.to); });
}

Maze small_maze(Tiling tiling, KeyedStream& random) {
  return generate_maze({tiling, random.between(3, 6), random.between(3, 6), true}, random);
}

/// `right` beside `left`, with no hallway between them. The start and finish are those of `left`.
Maze side_by_side(const Maze& left, const Maze& right) {
  std::vector<Point> places = left.places;
  const double shift = box_around(left.places).greatest.x + 2;
  for (const auto [x, y] : right.places) places.push_back({x + shift, y});
  std::vector<Hallway> hallways = left.hallways();
  for (const auto [from, to] : right.hallways()) hallways.push_back({from + left.size(), to + left.size()});
  return make_maze(std::move(places), hallways, left.start, left.finish);
}

Maze one_room(KeyedStream& random) { return generate_maze({}, random); }

Maze start_is_finish(KeyedStream& random) {
  Maze maze = small_maze(Tiling::square, random);
  maze.start = maze.finish = random.between(0, maze.size() - 1);
  return maze;
}

Maze unreachable_finish(KeyedStream& random) {
  const Maze near = small_maze(Tiling::square, random);
  Maze maze = side_by_side(near, small_maze(Tiling::square, random));
  maze.finish = random.between(near.size(), maze.size() - 1);
  return maze;
}

Maze disconnected_parts(KeyedStream& random) {
  Maze maze = small_maze(Tiling::square, random);
  maze = side_by_side(maze, one_room(random));
  return side_by_side(maze, small_maze(Tiling::square, random));
}

/// Only a colouring that visits every connected part meets the cycle.
Maze distant_odd_cycle(KeyedStream& random) {
  const Maze near = small_maze(Tiling::square, random);
  const Maze far = small_maze(Tiling::square, random);
  // A square maze is coloured like a chessboard, and a diagonal joins two rooms of one colour.
  const auto columns = static_cast<Room>(box_around(far.places).greatest.x) + 1;
  const Room corner = random.between(0, columns - 2);
  std::vector<Hallway> hallways = far.hallways();
  hallways.push_back({corner, corner + columns + 1});
  return side_by_side(near, make_maze(far.places, hallways, 0, 0));
}

/// Winds through every room. Each row is numbered in one random order, so that counting them off is no answer, and
/// yet neighbours lie near each other in memory.
Maze deep_corridor(KeyedStream& random) {
  Rooms order(corridor_columns);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  const auto room_at = [&](int step) { return step - step % corridor_columns + order[step % corridor_columns]; };
  constexpr int size = corridor_rows * corridor_columns;
  std::vector<Point> places(size);
  std::vector<Hallway> hallways;
  for (int step = 0; step < size; ++step) {
    const int row = step / corridor_columns;
    const int along = step % corridor_columns;
    places[room_at(step)] = {1.0 * (row % 2 == 0 ? along : corridor_columns - 1 - along), 1.0 * row};
    if (step > 0) hallways.push_back({room_at(step - 1), room_at(step)});
  }
  return make_maze(std::move(places), hallways, room_at(0), room_at(size - 1));
}

}  // namespace

Maze generate_maze(const Shape& shape, KeyedStream& random) {
  std::vector<Point> places = lattice_places(shape);
  const auto last = static_cast<Room>(places.size() - 1);
  const int leeway = shape.rows > 1 ? shape.columns - 1 : 0;
  const Room start = random.between(0, leeway);
  const Room finish = last - random.between(0, leeway);

  // Kruskal's algorithm, on hallways in a random order.
  std::vector<Hallway> candidates = lattice_hallways(shape);
  random.shuffle(candidates);
  DisjointSets connected(places.size());
  std::vector<Hallway> hallways;
  std::vector<Hallway> walls;
  for (const Hallway& hallway : candidates)
    (connected.join(hallway.from, hallway.to) ? hallways : walls).push_back(hallway);

  if (shape.multi) {
    const auto bypass = find_bypass(make_maze(places, hallways, start, finish), walls);
    hallways.push_back(*bypass);
    walls.erase(bypass);
    random.shuffle(walls);
    walls.resize(walls.size() / walls_per_shortcut);
    hallways.insert(hallways.end(), walls.begin(), walls.end());
    random.shuffle(hallways);
  }
  return make_maze(std::move(places), hallways, start, finish);
}

Maze generate_edge_case(std::size_t index, KeyedStream& random) {
  constexpr std::array kinds = {one_room,           start_is_finish,   unreachable_finish,
                                disconnected_parts, distant_odd_cycle, deep_corridor};
  return kinds[index % kinds.size()](random);
}

}  // namespace arena::games::maze
