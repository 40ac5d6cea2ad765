#include "arena/maze/projection.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "arena/core/mapped.hpp"

namespace arena::games::maze {
namespace {

bool has_overlap(const std::vector<Point>& places) {
  auto sorted = mapped(places, [](Point place) { return std::pair(place.x, place.y); });
  std::sort(sorted.begin(), sorted.end());
  return std::adjacent_find(sorted.begin(), sorted.end()) != sorted.end();
}

/// One unit apart.
std::vector<Point> around_a_circle(Room rooms) {
  const double angle = 2 * std::numbers::pi / rooms;
  const double radius = 0.5 / std::sin(angle / 2);
  std::vector<Point> places(rooms);
  for (Room room = 0; room < rooms; ++room) {
    places[room] = {radius * std::sin(angle * room), -radius * std::cos(angle * room)};
  }
  return places;
}

/// The length of a short hallway, outliers aside, or less where long hallways join crowded rooms.
double typical_distance(const Maze& maze, const Box& box) {
  const double side = std::max(box.greatest.x - box.least.x, box.greatest.y - box.least.y);
  const double if_evenly_spread = side > 0 ? side / std::max(1.0, std::sqrt(maze.size()) - 1) : 1;
  std::vector<double> lengths;
  for (const auto [from, to] : maze.hallways()) {
    if (from == to) continue;
    lengths.push_back(std::hypot(maze.places[to].x - maze.places[from].x, maze.places[to].y - maze.places[from].y));
  }
  if (lengths.empty()) return if_evenly_spread;
  const auto tenth = lengths.begin() + std::ssize(lengths) / 10;
  std::nth_element(lengths.begin(), tenth, lengths.end());
  return std::min(*tenth, if_evenly_spread);
}

}  // namespace

Projection project(const Maze& maze, const std::optional<Lattice>& walled) {
  Projection projection{.centres = maze.places};
  double unit = 1;
  if (walled) {
    for (Room room = 0; room < maze.size(); ++room) {
      projection.centres[room] = {1.0 * walled->sites[room].column, 1.0 * walled->sites[room].row};
    }
  } else if (has_overlap(maze.places)) {
    projection.centres = around_a_circle(maze.size());
  } else {
    unit = typical_distance(maze, box_around(maze.places));
  }
  const Box box = box_around(projection.centres);
  const Point extent{box.greatest.x - box.least.x + unit, box.greatest.y - box.least.y + unit};
  const double side = std::max(extent.x, extent.y);
  const double side_pixels = std::min(usual_spacing * (side / unit), longest_side);
  const auto pixels = [&](double length) { return length / side * side_pixels; };
  projection.spacing = pixels(unit);
  projection.size = {pixels(extent.x) + 2 * margin, pixels(extent.y) + 2 * margin};
  for (Point& centre : projection.centres) {
    centre = {margin + pixels(centre.x - box.least.x + unit / 2), margin + pixels(centre.y - box.least.y + unit / 2)};
  }
  return projection;
}

}  // namespace arena::games::maze
