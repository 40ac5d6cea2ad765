#include "arena/minesweeper/counting/simplify.hpp"

#include <numeric>
#include <vector>

#include "arena/minesweeper/counting/groups.hpp"

namespace arena::counting {
namespace {

constexpr int unsettled = -1;

/// By group: 0 if it is safe, 1 if it is all mines, or `unsettled`. Contradictions are left for the count to find.
std::vector<int> settle(const Problem& problem, const Groups& groups) {
  std::vector<int> values(groups.count(), unsettled);
  std::vector<int> cells;
  std::vector<int> needs;
  for (int constraint = 0; constraint < problem.constraints(); ++constraint) {
    cells.push_back(static_cast<int>(problem.cells_of(constraint).size()));
    needs.push_back(problem.mines_of(constraint));
  }
  std::vector<int> pending(problem.constraints());
  std::iota(pending.begin(), pending.end(), 0);
  while (!pending.empty()) {
    const int constraint = pending.back();
    pending.pop_back();
    if (needs[constraint] != 0 && needs[constraint] != cells[constraint]) continue;
    const int value = needs[constraint] == 0 ? 0 : 1;
    for (const int group : groups.groups_in(constraint)) {
      if (values[group] != unsettled) continue;
      values[group] = value;
      for (const int touched : groups.constraints_of(group)) {
        cells[touched] -= groups.size(group);
        needs[touched] -= value * groups.size(group);
        pending.push_back(touched);
      }
    }
  }
  return values;
}

}  // namespace

Problem simplified(const Problem& problem) {
  Groups groups;
  groups.assign(problem);
  const std::vector<int> values = settle(problem, groups);

  Problem simple(problem.cells(), problem.mines());
  std::vector<int> open_cells;
  for (int constraint = 0; constraint < problem.constraints(); ++constraint) {
    int mines = problem.mines_of(constraint);
    open_cells.clear();
    for (const int cell : problem.cells_of(constraint)) {
      const int value = values[groups.group_of(cell)];
      if (value == unsettled) open_cells.push_back(cell);
      if (value == 1) --mines;
    }
    if (!open_cells.empty() || mines != 0) simple.require(open_cells, mines);
  }
  // Last, because components are joined from the last, and these add nothing to the range of mine counts.
  for (const int cell : groups.named_cells()) {
    if (const int value = values[groups.group_of(cell)]; value != unsettled) simple.require_cell(cell, value == 1);
  }
  return simple;
}

}  // namespace arena::counting
