#include "plugins/minesweeper/strategy/free_areas.hpp"

#include <algorithm>

namespace arena::strategy {

void FreeAreas::Area::add(const Area& other) {
  cells += other.cells;
  edge_cells += other.edge_cells;
  corners += other.corners;
}

void FreeAreas::assign(const Knowledge& knowledge, const counting::Groups& groups) {
  const int runs = find_runs(knowledge, groups);
  const int down = knowledge.stride();
  touching_.reset(runs);
  for (int lower = 0, first_upper = 0; lower < runs; ++lower) {
    while (run(first_upper).end + down < run(lower).begin) ++first_upper;
    for (int upper = first_upper; run(upper).begin + down <= run(lower).end; ++upper) touching_.join(upper, lower);
  }

  margin_ = down + 1;
  area_of_.assign(knowledge.size() + 2 * margin_, -1);
  areas_.clear();
  for (int index = 0; index < runs; ++index) {
    int area = area_of(run(touching_.leader_of(index)).begin);
    if (area < 0) {
      area = static_cast<int>(areas_.size());
      areas_.emplace_back();
    }
    areas_[area].add(measure(knowledge, run(index)));
    std::fill(&area_of_[margin_ + run(index).begin], &area_of_[margin_ + run(index).end], area);
  }
}

/// The rim ends each run within its row.
int FreeAreas::find_runs(const Knowledge& knowledge, const counting::Groups& groups) {
  bounds_.resize(knowledge.size());
  int found = 0;
  int was_free = 0;
  for (int cell = 0, end = knowledge.size(); cell < end; ++cell) {
    const int is_free = static_cast<int>(knowledge.unknown(cell)) & static_cast<int>(groups.is_free(cell));
    bounds_[found] = cell;
    found += is_free ^ std::exchange(was_free, is_free);
  }
  return found / 2;
}

FreeAreas::Area FreeAreas::measure(const Knowledge& knowledge, Run run) {
  const auto is_rim = [&](int cell) { return knowledge.state(cell) == Knowledge::State::rim; };
  const int cells = run.end - run.begin;
  const int sides = std::min(cells, (is_rim(run.begin - 1) ? 1 : 0) + (is_rim(run.end) ? 1 : 0));
  if (is_rim(run.begin - knowledge.stride()) || is_rim(run.begin + knowledge.stride())) return {cells, cells, sides};
  return {cells, sides, 0};
}

}  // namespace arena::strategy
