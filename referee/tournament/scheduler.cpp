#include "referee/tournament/scheduler.hpp"

#include <algorithm>

namespace arena::referee {
namespace {

constexpr std::size_t turns_held = 1024;

}  // namespace

Scheduler::Scheduler(const Store& store, std::vector<StoredEntrant> entrants, Shard shard, std::size_t set_size)
    : store_(store),
      entrants_(std::move(entrants)),
      shard_(shard),
      set_size_(set_size),
      stride_(shard.count * (1 + turns_held / std::max<std::size_t>(1, entrants_.size()))) {}

std::size_t Scheduler::count() const {
  std::size_t turns = 0;
  for (std::size_t first = 0; first < set_size_; first += stride_) {
    for (const Unplayed& unplayed : store_.unplayed(entrants_, shard_, first, first + stride_))
      turns += unplayed.entrants.size();
  }
  return turns;
}

std::optional<Turn> Scheduler::next() {
  const std::scoped_lock lock(mutex_);
  for (; waiting_.empty() && next_position_ < set_size_; next_position_ += stride_) {
    for (Unplayed& unplayed : store_.unplayed(entrants_, shard_, next_position_, next_position_ + stride_)) {
      const auto table = std::make_shared<Table>();
      table->unplayed = std::move(unplayed);
      for (const std::size_t entrant : table->unplayed.entrants) waiting_.push_back({table, entrant});
    }
  }
  if (waiting_.empty()) return std::nullopt;
  Turn turn = std::move(waiting_.front());
  waiting_.pop_front();
  return turn;
}

}  // namespace arena::referee
