#include "plugins/minesweeper/strategy/frontier.hpp"

#include <algorithm>

namespace arena::strategy {

void Frontier::assign(const Knowledge& knowledge, const counting::Problem& problem, const counting::Groups& groups,
                      std::span<const int> supposed) {
  for (const Place& place : places_) place_of_[place.cell] = -1;
  place_of_.resize(knowledge.size(), -1);
  places_.clear();
  free_.assign(knowledge, groups);
  for (const int cell : groups.named_cells()) {
    if (std::ranges::find(supposed, cell) != supposed.end()) continue;
    const int x = knowledge.x(cell);
    const int y = knowledge.y(cell);
    place_of_[cell] = static_cast<int>(places_.size());
    places_.push_back({.cell = cell,
                       .group = groups.group_of(cell),
                       .bit = std::uint64_t{1} << (y % 8 * 8 + x % 8),
                       .inland = {std::min(x, knowledge.width() - 1 - x), std::min(y, knowledge.height() - 1 - y)}});
  }
  for (Place& place : places_) connect(knowledge, place);

  clues_.resize(problem.constraints());
  for (int clue = 0; clue < problem.constraints(); ++clue) {
    clues_[clue] = {};
    for (const int cell : problem.cells_of(clue)) clues_[clue].add_if(place_of_[cell] >= 0, place_of_[cell]);
  }
}

void Frontier::connect(const Knowledge& knowledge, Place& place) const {
  const auto count_free = [&](int step) { return free_.area_of(place.cell + step) >= 0 ? 1 : 0; };
  int latest_area = -1;
  for (const int step : knowledge.steps()) {
    const int other = place_of_[place.cell + step];
    place.neighbours.add_if(other >= 0, other);
    const int area = free_.area_of(place.cell + step);
    place.areas.add_if(area >= 0 && area != latest_area, area);
    latest_area = area >= 0 ? area : latest_area;
    place.free_neighbours += count_free(step);
  }
  for (const int neighbour : place.neighbours) place.neighbour_bits |= places_[neighbour].bit;
  const int down = knowledge.stride();
  place.beside = {place_of_[place.cell - down], place_of_[place.cell - 1], place_of_[place.cell + 1],
                  place_of_[place.cell + down]};
  place.free_beside = count_free(-down) + count_free(-1) + count_free(1) + count_free(down);
  // A step of two off the side lands on the rim of another row.
  for (const int side : {-2, 2}) {
    place.free_beyond += count_free(side - down) + count_free(side) + count_free(side + down);
    for (int column = -2; column <= 2; ++column) place.free_beyond += count_free(side * down + column);
  }
}

}  // namespace arena::strategy
