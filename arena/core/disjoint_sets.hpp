#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace arena {

/// Small numbers, in sets that can be joined.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size = 0) { reset(size); }

  /// Each number below `size` by itself.
  void reset(std::size_t size) {
    leaders_.resize(size);
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  /// The least member of its set.
  int leader_of(int member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
  }

  /// False if they were in one set already.
  bool join(int one, int other) {
    one = leader_of(one);
    other = leader_of(other);
    leaders_[std::max(one, other)] = std::min(one, other);
    return one != other;
  }

  template <class Members>
  void join_all(const Members& members) {
    int leader = static_cast<int>(leaders_.size());
    for (const int member : members) leader = std::min(leader, leader_of(member));
    for (const int member : members) leaders_[leader_of(member)] = leader;
  }

 private:
  std::vector<int> leaders_;
};

}  // namespace arena
