#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>

namespace arena::referee::server {

/// Work that takes turns by owner: each owner's items run one at a time and in order, and the next turn goes to the
/// owner who has waited longest. However much one owner queues, another waits for at most one turn of each.
template <class Item>
class FairQueue {
 public:
  void push(std::int64_t owner, Item item) {
    std::deque<Item>& own = items_[owner];
    if (own.empty()) turns_.push_back(owner);
    own.push_back(std::move(item));
  }

  /// The owner gets no other turn until `end_turn`.
  std::optional<Item> begin_turn() {
    if (turns_.empty()) return std::nullopt;
    const std::int64_t owner = turns_.front();
    turns_.pop_front();
    return items_.at(owner).front();
  }

  /// An item that is not finished stays first among its owner's.
  void end_turn(std::int64_t owner, bool finished) {
    std::deque<Item>& own = items_.at(owner);
    if (finished) own.pop_front();
    if (own.empty()) {
      items_.erase(owner);
    } else {
      turns_.push_back(owner);
    }
  }

  bool has_turn_waiting() const { return !turns_.empty(); }
  /// Those with work, waiting or under way.
  std::size_t owners() const { return items_.size(); }
  /// How many owners have their turn before this one.
  std::size_t ahead_of(std::int64_t owner) const { return std::ranges::find(turns_, owner) - turns_.begin(); }

 private:
  std::map<std::int64_t, std::deque<Item>> items_;
  std::deque<std::int64_t> turns_;
};

}  // namespace arena::referee::server
