#include "referee/runs/tournament/scheduler.hpp"

#include <algorithm>

namespace arena::referee {
namespace {

constexpr std::size_t turns_held = 1024;

}  // namespace

Scheduler::Scheduler(const Store& store, std::vector<StoredEntrant> entrants, std::size_t seats, Shard shard,
                     std::size_t set_size, const std::vector<std::size_t>* only_positions)
    : store_(store),
      entrants_(std::move(entrants)),
      seats_(seats),
      shard_(shard),
      only_positions_(only_positions),
      stride_(shard.count * (1 + turns_held / std::max<std::size_t>(1, entrants_.size()))),
      stretches_(only_positions != nullptr ? only_positions->size() : (set_size + stride_ - 1) / stride_) {}

std::vector<Unplayed> Scheduler::unplayed_in(std::size_t stretch) const {
  const std::size_t first = only_positions_ != nullptr ? (*only_positions_)[stretch] : stretch * stride_;
  std::vector<Unplayed> found =
      store_.unplayed(entrants_, shard_, first, first + (only_positions_ != nullptr ? 1 : stride_));
  // A match that lacks any seat's record is played whole.
  for (Unplayed& unplayed : found) {
    for (std::size_t& index : unplayed.entrants) index /= seats_;
    unplayed.entrants.erase(std::unique(unplayed.entrants.begin(), unplayed.entrants.end()), unplayed.entrants.end());
  }
  return found;
}

std::size_t Scheduler::count() const {
  std::size_t turns = 0;
  for (std::size_t stretch = 0; stretch < stretches_; ++stretch) {
    for (const Unplayed& unplayed : unplayed_in(stretch)) turns += unplayed.entrants.size();
  }
  return turns;
}

std::optional<Turn> Scheduler::next() {
  const std::scoped_lock lock(mutex_);
  for (; waiting_.empty() && next_stretch_ < stretches_; ++next_stretch_) {
    // An instance's first turn makes it. Its other turns come one instance later, so that no thread waits for that.
    std::vector<Turn> held;
    for (Unplayed& unplayed : unplayed_in(next_stretch_)) {
      const auto table = std::make_shared<Table>();
      table->unplayed = std::move(unplayed);
      const std::vector<std::size_t>& entrants = table->unplayed.entrants;
      waiting_.push_back({table, entrants.front()});
      waiting_.insert(waiting_.end(), held.begin(), held.end());
      held.clear();
      for (std::size_t i = 1; i < entrants.size(); ++i) held.push_back({table, entrants[i]});
    }
    waiting_.insert(waiting_.end(), held.begin(), held.end());
  }
  if (waiting_.empty()) return std::nullopt;
  Turn turn = std::move(waiting_.front());
  waiting_.pop_front();
  return turn;
}

}  // namespace arena::referee
