#pragma once

#include <span>
#include <vector>

#include "arena/core/disjoint_sets.hpp"
#include "arena/minesweeper/counting/groups.hpp"
#include "plugins/minesweeper/strategy/knowledge.hpp"

namespace arena::strategy {

/// The free cells, in areas that do not touch each other.
class FreeAreas {
 public:
  struct Area {
    int cells = 0;
    int edge_cells = 0;
    int corners = 0;

    void add(const Area& other);
  };

  void assign(const Knowledge& knowledge, const counting::Groups& groups);

  std::span<const Area> all() const { return areas_; }
  /// Negative for a cell that is not free. It may be up to two steps off the board.
  int area_of(int cell) const { return area_of_[cell + margin_]; }

 private:
  /// Free cells side by side in one row.
  struct Run {
    int begin;
    int end;
  };

  Run run(int index) const { return {bounds_[2 * index], bounds_[2 * index + 1]}; }
  int find_runs(const Knowledge& knowledge, const counting::Groups& groups);
  static Area measure(const Knowledge& knowledge, Run run);

  std::vector<int> bounds_;
  DisjointSets touching_;
  std::vector<Area> areas_;
  std::vector<int> area_of_;
  int margin_ = 0;
};

}  // namespace arena::strategy
