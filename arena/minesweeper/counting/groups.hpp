#pragma once

#include <span>
#include <vector>

#include "arena/minesweeper/counting/problem.hpp"

namespace arena::counting {

/// Cells that the same constraints name are interchangeable, so only the number of mines in each such group matters.
class Groups {
 public:
  static constexpr int none = -1;

  /// Throws std::invalid_argument if the constraints name more cells than the problem has.
  void assign(const Problem& problem);

  int count() const { return static_cast<int>(sizes_.size()); }
  int size(int group) const { return sizes_[group]; }
  /// `none` for a free cell.
  int group_of(int cell) const { return cell < static_cast<int>(group_of_.size()) ? group_of_[cell] : none; }
  bool is_free(int cell) const { return group_of(cell) == none; }
  /// The cells that some constraint names.
  std::span<const int> named_cells() const { return named_; }
  int free_cells() const { return free_cells_; }

  std::span<const int> constraints_of(int group) const {
    return {constraints_.data() + constraint_starts_[group], constraints_.data() + constraint_starts_[group + 1]};
  }
  std::span<const int> groups_in(int constraint) const {
    return {members_.data() + member_spans_[constraint].begin, members_.data() + member_spans_[constraint].end};
  }

 private:
  /// The cells that `constraint` took out of `parent`. The chain of parents lists all the constraints on them.
  struct Part {
    int parent = none;
    int constraint = none;
    int latest_child = 0;
    int group = none;
  };
  struct Span {
    int begin = 0;
    int end = 0;
  };

  void refine(const Problem& problem);
  void add_group(int part);

  std::vector<Part> parts_;
  std::vector<int> group_of_;
  std::vector<int> named_;
  std::vector<int> sizes_;
  std::vector<int> constraints_;
  std::vector<int> constraint_starts_;
  std::vector<int> members_;
  std::vector<Span> member_spans_;
  int free_cells_ = 0;
};

}  // namespace arena::counting
