#pragma once

#include <algorithm>
#include <vector>

#include "plugins/minesweeper/strategy/knowledge.hpp"

// What the model is shown of a position. Each feature is of the order of 1, and several give one quantity on different
// scales. A cell is *doubtful* if it is not certain, and a clue is taken to be about its doubtful cells alone.

namespace arena::strategy {

inline float flag(bool truth) { return truth ? 1 : 0; }
/// Capped, so that a huge board looks like the largest that the model has seen.
inline float scaled(float value, float unit, float cap) { return std::min(value, cap) * (1 / unit); }
/// Rises from 0 to 1, and is half way at `half`.
inline float saturating(float value, float half) { return value / (value + half); }
/// Falls from 1 to 0 at `end`.
inline float fading(float value, float end) { return std::max(0.0F, 1 - value * (1 / end)); }

/// What the number of a cell would prove, alone or with one clue. The chances are rough.
struct NumberFeatures {
  float plain;        ///< The chance that it clears all its neighbours.
  float clears_own;   ///< Or those that a clue does not share.
  float clears_clue;  ///< Or the cells of a clue that it does not share.
  float clears_any;
  float covers_clue;  ///< All of some clue's cells are its neighbours.
  float unexplained;  ///< The variance of the neighbours outside such a clue.
  float clues_split;  ///< Those with cells both among its neighbours and beyond.
  float tells_nothing;
};

/// All zero for a safe cell.
struct DoubtFeatures {
  // The clues on it.
  float clues;
  float in_pair;        ///< A clue of two cells.
  float only_safe_one;  ///< A clue with mines in all its cells but one.
  float has_twin;       ///< A cell under the very same clues.
  float has_twins;
  float coin_flip;  ///< Roughly, the chance that nothing will ever tell it from a twin.

  // The doubtful cells that clues tie it to.
  float tied_cells;
  float tied_free_neighbours;
  float tied_safe_neighbours;
  float tied_least_risk;
  float tied_mines_vary;
};

/// Of a frontier cell that is doubtful, or is safe and has something to tell.
struct CellFeatures {
  float safe;
  float risk;
  float cheap;
  float very_cheap;
  float among_safest;
  float even;
  float likely_mine;

  // Where it lies.
  float first_row;  ///< From an edge; 2 in a corner.
  float second_row;
  float third_row;
  float sealed;  ///< It touches no free cell.
  float one_free_neighbour;
  float free_neighbours;
  float free_beside;  ///< Not diagonally.
  float free_beyond;  ///< Two cells away.

  // Its neighbours.
  float doubtful_neighbours;  ///< On the frontier.
  float doubtful_beside;
  float safe_neighbours;
  float mines_around;
  float variance_around;  ///< On the frontier.
  float all_mines;        ///< The chance that all the doubtful ones are.
  float one_in_doubt;

  NumberFeatures number;
  DoubtFeatures doubt;
};

struct BoardFeatures {
  float stuck;  ///< No safe cell has anything to tell.
  float free_risk;
  float free_cells_safe;
  float free_mines;
  float free_cells_to_4;
  float free_cells_to_40;

  // The logarithm of the number of layouts.
  float entropy;
  float entropy_to_3;
  float entropy_to_12;
  float entropy_to_50;
};

/// Only the mine count links one zone to another.
struct ZoneFeatures {
  BoardFeatures board;

  float stuck;
  float safe_up_to_2;
  float safe_up_to_8;
  float none_clears;  ///< The chance that no safe cell leads to another.
  float least_risk;
  float stuck_risk;
  float stalled_risk;  ///< Times `none_clears`.
  float doubtful_cells;
  float mines_vary;

  float free_mines;
  float free_cells_to_4;
  float free_cells_to_20;
  float free_cells_to_100;
  float free_edge_cells;
  float free_edge_cells_to_8;
  float free_corners;
  float stuck_with_corner;
};

struct Outlook {
  /// Where a cell belongs, by indices into `zones` and `cells`.
  struct Links {
    int zone;
    Neighbours neighbours;
  };

  std::vector<ZoneFeatures> zones;
  std::vector<CellFeatures> cells;
  std::vector<Links> links;  ///< Of each cell.

  /// How many safe cells have something to tell, and the most promising of them. A free one counts once for each
  /// doubtful neighbour.
  int safe_cells = 0;
  int best_safe_cell = 0;
};

}  // namespace arena::strategy
