#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "plugins/minesweeper/strategy/coin_flips.hpp"
#include "plugins/minesweeper/strategy/model.hpp"
#include "plugins/minesweeper/strategy/odds.hpp"
#include "plugins/minesweeper/strategy/promise.hpp"
#include "plugins/minesweeper/strategy/survey.hpp"
#include "plugins/minesweeper/strategy/what_if.hpp"

namespace arena::strategy {

/// Values a guess by its safety and by what it may show: for each number, the exact chance times the prospects of the
/// position after. Close contenders are followed further, along their likeliest lines.
class LookAhead {
 public:
  /// Which guesses to try: at most so many, and only those that seem within this ratio of the best.
  struct Breadth {
    int most;
    double ratio;
  };
  struct Effort {
    Impression impression{.daring = 0.25, .worth_of_promise = 0.135, .cost_of_free = 0.016};
    Breadth first{16, 0.85};
    Breadth contenders{5, 0.965};
    Breadth replies{2, 0.94};
    /// What a contender's lines share out by their chances. Opening a cell takes 1.
    double reach = 16;
    /// What a line needs to try replies where it is stuck, and to go on after the best of them.
    double reach_of_replies = 2;
    double reach_beyond_replies = 6;
    /// A number less likely than this is taken to be as good as the one below it.
    double rare = 0.025;
    int most_cells_supposed = 8;
    /// With more safe cells than this, the model judges a position better than a look at one of them does.
    int most_safe_cells = 3;
  };

  /// All of these must outlive it, and may change between calls.
  LookAhead(const Odds& odds, const CoinFlips& flips, const Model& model, const Effort& effort)
      : odds_(odds), flips_(flips), model_(model), effort_(effort) {}

  /// The most promising of `cells`, best first. It is empty if none can teach anything, or the budget allows none.
  std::vector<Choice> rank(const Knowledge& knowledge, std::span<const int> cells, counting::Budget& budget);
  /// The value of one of `cells`, with all of the effort's reach. Nothing if it can teach nothing.
  std::optional<double> value_of(const Knowledge& knowledge, std::span<const int> cells, int cell,
                                 counting::Budget& budget);

 private:
  struct Scene {
    const Knowledge& knowledge;
    counting::Budget& budget;
  };

  struct Level {
    Frontier frontier;
    Survey survey;
  };

  void start_from(std::span<const int> cells);
  void deepen(const Scene& scene, std::vector<Choice>& choices);
  std::vector<Choice> try_guesses(const Scene& scene, const counting::Counter& now, std::span<const int> cells,
                                  Breadth breadth);
  std::optional<double> value_of_opening(const Scene& scene, const counting::Counter& now, int cell, double reach);
  double value_of_position(const Scene& scene, const counting::Counter& now, const Outlook& outlook, double reach);
  std::optional<double> value_of_being_stuck(const Scene& scene, const counting::Counter& now, double reach);
  double eased_safety(const counting::Counter& now, int cell) const;

  const Odds& odds_;
  const CoinFlips& flips_;
  const Model& model_;
  const Effort& effort_;
  WhatIf what_if_;
  std::deque<Level> levels_;  ///< One for each cell supposed open.
  Activity activity_;
  std::vector<int> free_cells_;  ///< Those worth guessing in the real position.
};

}  // namespace arena::strategy
