#include "arena/minesweeper/counting/groups.hpp"

#include <stdexcept>

namespace arena::counting {

void Groups::assign(const Problem& problem) {
  for (const int cell : named_) group_of_[cell] = none;
  named_.clear();
  sizes_.clear();
  constraints_.clear();
  constraint_starts_.assign(1, 0);

  refine(problem);
  for (const int cell : named_) {
    const int part = group_of_[cell];
    if (parts_[part].group == none) add_group(part);
    group_of_[cell] = parts_[part].group;
    ++sizes_[parts_[part].group];
  }
  free_cells_ = problem.cells() - static_cast<int>(named_.size());
  if (free_cells_ < 0) throw std::invalid_argument("the constraints name more cells than the problem has");
}

/// Splits the cells by one constraint after another. Until `assign` renumbers it, `group_of_` holds parts.
void Groups::refine(const Problem& problem) {
  std::size_t mentions = 0;
  member_spans_.resize(problem.constraints());
  for (int constraint = 0; constraint < problem.constraints(); ++constraint) {
    member_spans_[constraint].begin = member_spans_[constraint].end = static_cast<int>(mentions);
    mentions += problem.cells_of(constraint).size();
  }
  if (members_.size() < mentions) members_.resize(mentions);
  if (parts_.size() <= mentions) parts_.resize(mentions + 1);

  int parts = 1;
  parts_[0] = {};
  for (int constraint = 0; constraint < problem.constraints(); ++constraint) {
    const int first_new_part = parts;
    for (const int cell : problem.cells_of(constraint)) {
      if (cell >= static_cast<int>(group_of_.size())) group_of_.resize(cell + 1, none);
      int& part = group_of_[cell];
      if (part == none) {
        named_.push_back(cell);
        part = 0;
      }
      if (parts_[part].latest_child < first_new_part) {
        parts_[part].latest_child = parts;
        parts_[parts++] = {.parent = part, .constraint = constraint};
      }
      part = parts_[part].latest_child;
    }
  }
}

void Groups::add_group(int part) {
  const int group = count();
  parts_[part].group = group;
  sizes_.push_back(0);
  for (; part != 0; part = parts_[part].parent) {
    const int constraint = parts_[part].constraint;
    constraints_.push_back(constraint);
    members_[member_spans_[constraint].end++] = group;
  }
  constraint_starts_.push_back(static_cast<int>(constraints_.size()));
}

}  // namespace arena::counting
