#include "arena/maze/layout.hpp"

#include <algorithm>
#include <cstdlib>

#include "arena/core/mapped.hpp"

namespace arena::games::maze {
namespace {

/// A lattice with more sites than this for each room is a scatter of points.
constexpr std::size_t most_sites_a_room = 6;

std::vector<double> distinct_values(const std::vector<Point>& places, double Point::* axis) {
  std::vector<double> values = mapped(places, axis);
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

int rank_among(const std::vector<double>& values, double value) {
  return static_cast<int>(std::lower_bound(values.begin(), values.end(), value) - values.begin());
}

}  // namespace

Box box_around(const std::vector<Point>& places) {
  Box box{places.front(), places.front()};
  for (const auto [x, y] : places) {
    box.least = {std::min(box.least.x, x), std::min(box.least.y, y)};
    box.greatest = {std::max(box.greatest.x, x), std::max(box.greatest.y, y)};
  }
  return box;
}

std::optional<Lattice> find_lattice(const Maze& maze) {
  const std::vector<double> xs = distinct_values(maze.places, &Point::x);
  const std::vector<double> ys = distinct_values(maze.places, &Point::y);
  if (xs.size() * ys.size() > most_sites_a_room * maze.places.size()) return std::nullopt;

  Lattice lattice{.columns = static_cast<int>(xs.size()), .rows = static_cast<int>(ys.size()), .square = true};
  std::vector<bool> taken(xs.size() * ys.size());
  const auto is_taken = [&](int column, int row) { return taken[row * xs.size() + column]; };
  for (const auto [x, y] : maze.places) {
    const Lattice::Site site{rank_among(xs, x), rank_among(ys, y)};
    if (is_taken(site.column, site.row)) return std::nullopt;
    is_taken(site.column, site.row) = true;
    lattice.sites.push_back(site);
  }
  for (const Hallway& hallway : maze.hallways()) {
    const Lattice::Site from = lattice.sites[hallway.from];
    const Lattice::Site to = lattice.sites[hallway.to];
    const int across = std::abs(to.column - from.column);
    const int down = std::abs(to.row - from.row);
    // A triangular lattice has a room in every other column of a row.
    const bool over_gap = across == 2 && down == 0 && !is_taken((from.column + to.column) / 2, from.row);
    if (std::max(across, down) != 1 && !over_gap) return std::nullopt;
    lattice.square = lattice.square && across + down == 1;
  }
  return lattice;
}

}  // namespace arena::games::maze
