#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plugins/minesweeper/strategy/odds.hpp"

namespace arena::strategy {

/// Weighs the 50/50s that a position holds or may come to hold.
///
/// A *flip* is two sets of cells, one all mines and the other all safe, where every cell whose number could tell which
/// is which is itself a mine. Half of the layouts with a flip are lost however one plays, so a guess costs less than
/// its risk suggests when it fails mostly in those layouts.
class CoinFlips {
 public:
  /// Weighs the flips that involve `cells`.
  void weigh(const Knowledge& knowledge, const Odds& odds, std::span<const int> cells, counting::Budget& budget);

  /// A cell of a flip that every layout has. Nothing is gained by putting off that guess.
  std::optional<int> unavoidable() const { return unavoidable_; }
  /// The factor by which a cell is safer when each layout counts only as far as its flips let it be won.
  double relief(int cell) const { return relief_[cell]; }
  /// The same once the cells `opened` have proved safe, which ends the flips that they are part of.
  double relief(int cell, std::span<const int> opened) const;
  /// The chance of surviving all the flips.
  double survival() const { return survival_; }

 private:
  struct Scene {
    const Knowledge& knowledge;
    const Odds& odds;
    std::span<const int> cells;
    counting::Budget& budget;
  };

  void consider_blocks(const Scene& scene);
  void consider_chains(const Scene& scene);
  void consider(const Scene& scene, std::span<const int> flip);
  bool find_witnesses(const Knowledge& knowledge, std::span<const int> flip);
  double count_chance(const Scene& scene, std::span<const int> flip);

  std::optional<int> unavoidable_;
  std::vector<double> relief_;
  double survival_ = 1;
  std::vector<double> survivals_;        ///< Of each of the first 64 flips.
  std::vector<std::uint64_t> flips_of_;  ///< By cell: which of those it is a side or a witness of.

  std::vector<int> witnesses_;  ///< The unknown cells that must be mines for the flip in hand.
  std::vector<int> difference_;
  counting::Problem problem_;
  counting::Counter counter_;
};

}  // namespace arena::strategy
