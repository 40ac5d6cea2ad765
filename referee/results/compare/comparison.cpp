#include "referee/results/compare/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "arena/core/keyed_stream.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t widest_kept = 5;

/// A Fisher-Yates shuffle that holds only what it has moved. Files come sorted by name, and the test needs a random
/// order.
class ShuffledPositions {
 public:
  explicit ShuffledPositions(std::size_t size) : size_(size) {}

  std::size_t next() {
    const std::size_t chosen = drawn_ + random_.below(size_ - drawn_);
    const std::size_t position = at(chosen);
    moved_[chosen] = at(drawn_);
    moved_.erase(drawn_++);
    return position;
  }

 private:
  std::size_t at(std::size_t index) const { return moved_.contains(index) ? moved_.at(index) : index; }

  KeyedStream random_{hash_of({"comparison order"})};
  std::size_t size_;
  std::size_t drawn_ = 0;
  std::unordered_map<std::size_t, std::size_t> moved_;
};

/// False if the run was stopped before both had played.
bool take_pair(const Store& store, const std::vector<StoredEntrant>& entrants, const Slot& slot,
               Comparison& comparison) {
  const std::array records = {store.record(entrants[0], slot), store.record(entrants[1], slot)};
  if (!records[0] || !records[1]) return false;
  PairedScores pair{slot.name};
  for (std::size_t side = 0; side < 2; ++side) {
    const Outcome& outcome = records[side]->outcome;
    if (!records[side]->counts()) throw std::runtime_error(slot.name + ": " + outcome.detail);
    pair.scores[side] = outcome.score;
    comparison.scores[side].add(outcome.score);
    comparison.faults[side] += is_fault(outcome.verdict) ? 1 : 0;
  }
  comparison.test.add(pair.difference());
  if (pair.difference() == 0) return true;
  const auto narrowness = [](const PairedScores& scores) { return -std::abs(scores.difference()); };
  comparison.widest.insert(std::ranges::upper_bound(comparison.widest, narrowness(pair), {}, narrowness), pair);
  if (comparison.widest.size() > widest_kept) comparison.widest.pop_back();
  return true;
}

}  // namespace

Comparison compare(const Tournament& tournament, Store& store, const ComparisonOptions& options) {
  const std::vector<StoredEntrant> entrants = {store.entrant(tournament.entrants.at(0).name),
                                               store.entrant(tournament.entrants.at(1).name)};
  const std::size_t budget = std::min(options.budget, tournament.set.size());
  Comparison comparison{SequentialTest(options.alpha)};
  ShuffledPositions order(tournament.set.size());
  for (std::size_t drawn = 0; drawn < budget;) {
    // Rounds grow with the sample, so that few episodes are played past the decision and few rounds are started.
    std::vector<std::size_t> round(std::min(budget - drawn, std::max({std::size_t{32}, options.play.jobs, drawn / 4})));
    for (std::size_t& position : round) position = order.next();
    PlayOptions play = options.play;
    play.only_positions = &round;
    if (play.on_progress)
      play.on_progress = [&](std::size_t done, std::size_t) { options.play.on_progress(drawn + done / 2, budget); };
    play_missing(tournament, store, play);
    drawn += round.size();

    for (const std::size_t position : round) {
      const std::optional<Slot> slot = store.slot_at(position);
      if (slot && (!take_pair(store, entrants, *slot, comparison) || comparison.test.decided())) return comparison;
    }
  }
  return comparison;
}

}  // namespace arena::referee
