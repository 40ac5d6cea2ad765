#pragma once

#include <algorithm>
#include <arena/micromouse.hpp>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

#include "chart.hpp"

namespace arena::micromouse::champion {

/// A set of imagined mazes, a bit each, so that one instruction serves them all.
using Worlds [[gnu::vector_size(16)]] = std::uint64_t;

inline constexpr int world_count = 128;
inline constexpr Worlds all_worlds = {UINT64_MAX, UINT64_MAX};

inline bool any(Worlds worlds) { return (worlds[0] | worlds[1]) != 0; }

template <class Visit>
void for_each_world(Worlds worlds, Visit visit) {
  for (int word = 0; word < 2; ++word) {
    for (std::uint64_t left = worlds[word]; left != 0; left &= left - 1) visit(64 * word + std::countr_zero(left));
  }
}

/// Decides in which worlds an uncertain thing holds. A spot always draws the same lots, so the worlds change only as
/// far as the evidence does, and the mouse does not dither.
class Lots {
 public:
  Lots() : first_drawn_(order_count) {
    Random random;
    for (auto& first : first_drawn_) {
      const std::array<int, world_count> order = drawing_order(random);
      for (int drawn = 0; drawn < world_count; ++drawn) {
        first[drawn + 1] = first[drawn];
        first[drawn + 1][order[drawn] / 64] |= std::uint64_t{1} << (order[drawn] % 64);
      }
    }
  }

  Worlds draw(Spot spot, float odds) const {
    const int halves = static_cast<int>(2 * world_count * odds / (1 + odds));
    return first_drawn_[spot % order_count][(halves + 1) / 2];
  }

 private:
  /// A prime, so that spots which share their lots seldom lie near each other.
  static constexpr int order_count = 251;

  /// Some mazes are more open than others, so the first world has three times the odds of the last.
  static std::array<int, world_count> drawing_order(Random& random) {
    std::array<double, world_count> odds_needed{};
    for (int world = 0; world < world_count; ++world) {
      const double lot = random.real();
      odds_needed[world] = lot / (1 - lot) * (world_count + 2 * world);
    }
    std::array<int, world_count> order{};
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int world) { return odds_needed[world]; });
    return order;
  }

  std::vector<std::array<Worlds, world_count + 1>> first_drawn_;
};

}  // namespace arena::micromouse::champion
