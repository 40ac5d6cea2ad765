#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "referee/runs/store/store.hpp"

namespace arena::referee {

/// An instance while its episodes are under way. The first thread to need it makes it for the others.
struct Table {
  Unplayed unplayed;
  std::mutex mutex;
  std::optional<Instance> instance;
  bool skipped = false;
};

struct Turn {
  std::shared_ptr<Table> table;
  /// Which of those who play together.
  std::size_t group = 0;
};

/// Hands out the matches that a store lacks, instance by instance, and holds only a few at a time.
class Scheduler {
 public:
  /// Each `seats` of `entrants` in a row play together. `only_positions` may be null.
  Scheduler(const Store& store, std::vector<StoredEntrant> entrants, std::size_t seats, Shard shard,
            std::size_t set_size, const std::vector<std::size_t>* only_positions);

  /// How many there are in all. Call it before the first `next`.
  std::size_t count() const;
  /// Safe from any thread.
  std::optional<Turn> next();

 private:
  std::vector<Unplayed> unplayed_in(std::size_t stretch) const;

  const Store& store_;
  std::vector<StoredEntrant> entrants_;
  std::size_t seats_;
  Shard shard_;
  const std::vector<std::size_t>* only_positions_;
  /// How many positions are asked about at once, as one stretch.
  std::size_t stride_;
  std::size_t stretches_;

  std::mutex mutex_;
  std::size_t next_stretch_ = 0;
  std::deque<Turn> waiting_;
};

}  // namespace arena::referee
