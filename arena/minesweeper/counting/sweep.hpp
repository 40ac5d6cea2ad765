#pragma once

#include <span>
#include <vector>

#include "arena/minesweeper/counting/groups.hpp"
#include "arena/minesweeper/counting/problem.hpp"

namespace arena::counting {

/// Finds the connected components of a problem, and for each an order of its groups that keeps few constraints *open*
/// (begun but not finished) at a time. The cost of counting is exponential in that number, and linear otherwise.
class Sweep {
 public:
  void reset(const Groups& groups, int constraints);

  /// Orders the component of `constraint`. False if it has been ordered already, or has no cells.
  bool order_component(const Groups& groups, int constraint, Budget& budget);

  std::span<const int> order() const { return best_.groups; }
  /// The most constraints that are open at once.
  int width() const { return best_.width; }

 private:
  enum class Policy { nearest_to_finished, oldest };
  struct Order {
    std::vector<int> groups;
    int width = 0;
    double cost = 0;
  };

  void walk(const Groups& groups, int start, Policy policy, Order& order);
  void place(const Groups& groups, int group, Order& order);
  void undo(const Groups& groups, const Order& order);

  Order best_;
  Order trial_;
  std::vector<int> unplaced_;  ///< By constraint: how many of its groups are still to come.
  std::vector<int> placed_;
  std::vector<int> open_;
};

}  // namespace arena::counting
