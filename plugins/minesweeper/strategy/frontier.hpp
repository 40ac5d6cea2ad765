#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "arena/minesweeper/counting/groups.hpp"
#include "plugins/minesweeper/strategy/free_areas.hpp"
#include "plugins/minesweeper/strategy/knowledge.hpp"

namespace arena::strategy {

/// The shape of the frontier once some cells are supposed open, which is the same whatever they show.
class Frontier {
 public:
  /// An unopened cell next to a number. Places refer to each other by their indices.
  struct Place {
    int cell;
    int group;
    Neighbours neighbours;
    /// A bit for the place and those of its neighbours. Places within eight cells of each other have different bits.
    std::uint64_t bit;
    std::uint64_t neighbour_bits;
    Neighbours areas;  ///< Of its free neighbours.
    int free_neighbours;
    std::array<int, 4> beside;  ///< The places that are no diagonal neighbours; negative for none.
    int free_beside;
    int free_beyond;            ///< Two cells away.
    std::array<int, 2> inland;  ///< How far from the nearest edge, across and down.
  };

  void assign(const Knowledge& knowledge, const counting::Problem& problem, const counting::Groups& groups,
              std::span<const int> supposed);

  std::span<const Place> places() const { return places_; }
  /// The places of each constraint of the problem.
  std::span<const Neighbours> clues() const { return clues_; }
  std::span<const FreeAreas::Area> areas() const { return free_.all(); }

 private:
  void connect(const Knowledge& knowledge, Place& place) const;

  std::vector<Place> places_;
  std::vector<Neighbours> clues_;
  std::vector<int> place_of_;  ///< By cell; negative if it is none.
  FreeAreas free_;
};

}  // namespace arena::strategy
