#pragma once

#include <vector>

#include "plugins/minesweeper/strategy/doubts.hpp"
#include "plugins/minesweeper/strategy/foresight.hpp"
#include "plugins/minesweeper/strategy/outlook.hpp"

namespace arena::strategy {

/// Works out the features of positions.
class Survey {
 public:
  /// The outlook of the position that `counter` has just counted. It is valid until the next call.
  const Outlook& take(const Knowledge& knowledge, const counting::Counter& counter, const Frontier& frontier);

 private:
  struct Scene {
    const Knowledge& knowledge;
    const counting::Counter& counter;
    const Frontier& frontier;
  };
  /// Those of one zone that have something to tell.
  struct SafeCells {
    int count = 0;
    float none_clears = 1;
  };

  void describe_cell(const Scene& scene, int place, CellFeatures& features);
  DoubtFeatures describe_doubt(const Scene& scene, int place) const;
  float chance_of_flip(const Scene& scene, int place) const;
  void find_safe_cells(const Scene& scene);
  BoardFeatures describe_board(const Scene& scene) const;
  ZoneFeatures describe_zone(int index, const BoardFeatures& board) const;

  Doubts doubts_;
  Foresight foresight_;
  std::vector<SafeCells> safe_cells_;
  Outlook outlook_;
};

}  // namespace arena::strategy
