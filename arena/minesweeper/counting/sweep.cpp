#include "arena/minesweeper/counting/sweep.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace arena::counting {
namespace {

/// Up to this width, counting is quicker than looking for a better order.
constexpr int narrow = 9;
constexpr int most_trials = 24;

}  // namespace

void Sweep::reset(const Groups& groups, int constraints) {
  placed_.assign(groups.count(), 0);
  unplaced_.resize(constraints);
  for (int constraint = 0; constraint < constraints; ++constraint) {
    unplaced_[constraint] = static_cast<int>(groups.groups_in(constraint).size());
  }
}

bool Sweep::order_component(const Groups& groups, int constraint, Budget& budget) {
  if (unplaced_[constraint] == 0) return false;
  walk(groups, constraint, Policy::nearest_to_finished, best_);
  const int size = static_cast<int>(best_.groups.size());
  for (int trial = 0; trial < std::min(most_trials, 2 * (best_.width - narrow)); ++trial) {
    if (!budget.spend(std::int64_t{4} * size * best_.width)) break;
    // The end of a walk lies on the rim of the component, which is a good place to start. Later trials spread out.
    const int start = best_.groups[size - 1 - trial / 2 * 7 % 12 * size / 12];
    undo(groups, best_);
    walk(groups, groups.constraints_of(start).front(), trial % 2 ? Policy::oldest : Policy::nearest_to_finished,
         trial_);
    if (trial_.cost < best_.cost) std::swap(best_, trial_);
  }
  return true;
}

void Sweep::walk(const Groups& groups, int start, Policy policy, Order& order) {
  order.groups.clear();
  order.width = 0;
  order.cost = 0;
  for (int next = start;;) {
    for (const int group : groups.groups_in(next)) {
      if (!placed_[group]) place(groups, group, order);
    }
    if (open_.empty()) return;
    next = open_.front();
    if (policy == Policy::oldest) continue;
    for (const int constraint : open_) next = unplaced_[constraint] < unplaced_[next] ? constraint : next;
  }
}

void Sweep::place(const Groups& groups, int group, Order& order) {
  placed_[group] = 1;
  order.groups.push_back(group);
  bool finished_any = false;
  for (const int constraint : groups.constraints_of(group)) {
    if (std::cmp_equal(unplaced_[constraint], groups.groups_in(constraint).size())) open_.push_back(constraint);
    finished_any |= --unplaced_[constraint] == 0;
  }
  const int width = static_cast<int>(open_.size());
  order.width = std::max(order.width, width);
  order.cost += static_cast<double>(std::int64_t{1} << std::min(width, 62));
  if (finished_any) std::erase_if(open_, [&](int constraint) { return unplaced_[constraint] == 0; });
}

void Sweep::undo(const Groups& groups, const Order& order) {
  for (const int group : order.groups) {
    placed_[group] = 0;
    for (const int constraint : groups.constraints_of(group)) ++unplaced_[constraint];
  }
}

}  // namespace arena::counting
