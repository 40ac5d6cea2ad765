#pragma once

#include <span>
#include <vector>

#include "arena/core/disjoint_sets.hpp"
#include "arena/minesweeper/counting/counter.hpp"
#include "plugins/minesweeper/strategy/frontier.hpp"

namespace arena::strategy {

/// Sums and products over some doubtful cells.
struct Risks {
  float count = 0;
  float mines = 0;
  float variance = 0;
  float all_clear = 1;
  float all_mines = 1;

  static Risks of_one(float risk) { return {1, risk, risk * (1 - risk), 1 - risk, risk}; }
  void add(const Risks& other) {
    count += other.count;
    mines += other.mines;
    variance += other.variance;
    all_clear *= other.all_clear;
    all_mines *= other.all_mines;
  }
};

/// The nearest whole number. `std::round` is a library call on a baseline x86-64.
inline float rounded(float mines) { return (mines + 0x1p23F) - 0x1p23F; }

/// Which places of a frontier are in doubt in one position, and how they hang together.
class Doubts {
 public:
  struct Spot {
    Risks own;
    bool safe = false;
    Risks around;  ///< Free cells too.
    float frontier_variance = 0;
    int safe_neighbours = 0;
    int shown_as = -1;  ///< Its index in `shown()`.
    int tie = 0;

    bool doubtful() const { return own.count > 0; }
  };
  struct Clue {
    Neighbours places;       ///< The doubtful ones.
    std::uint64_t bits = 0;  ///< Of those places.
    float need = 0;
  };
  /// Doubtful cells that clues connect.
  struct Tie {
    float cells = 0;
    float mines = 0;
    int free_neighbours = 0;
    int safe_neighbours = 0;
    float least_risk = 1;
  };
  /// All the cells that touch each other or share clues.
  struct Zone {
    FreeAreas::Area free;
    float doubtful_cells = 0;
    float frontier_mines = 0;
    float least_risk = 0.5F;
  };

  /// For the position that `counter` has just counted.
  void assign(const counting::Counter& counter, const Frontier& frontier);

  /// 1 if there is no free cell.
  float free_risk() const { return free_risk_; }
  bool free_in_doubt() const { return free_risk_ > 0 && free_risk_ < 1; }
  /// The places that are doubtful, or are safe and touch a doubtful cell.
  std::span<const int> shown() const { return shown_; }
  const Spot& spot(int place) const { return spots_[place]; }
  std::span<const Clue> clues() const { return clues_; }
  const Tie& tie_of(int place) const { return ties_[spots_[place].tie]; }
  int zone_of(int place) const { return zone_of_[place]; }
  std::span<const Zone> zones() const { return zones_; }

 private:
  void weigh_spots(const counting::Counter& counter, std::span<const Frontier::Place> places);
  void find_ties(const Frontier& frontier);
  void find_zones(const Frontier& frontier);
  Zone& zone_for(int member);

  float free_risk_ = 1;
  std::vector<int> shown_;
  std::vector<Spot> spots_;  ///< By place, as are the ties.
  std::vector<Tie> ties_;
  std::vector<Clue> clues_;
  DisjointSets joined_;       ///< The places, and then the free areas.
  std::vector<int> zone_of_;  ///< By the same numbers.
  std::vector<Zone> zones_;
};

}  // namespace arena::strategy
