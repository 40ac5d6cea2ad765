#pragma once

#include <optional>
#include <vector>

#include "plugins/minesweeper/strategy/allowance.hpp"
#include "plugins/minesweeper/strategy/coin_flips.hpp"
#include "plugins/minesweeper/strategy/endgame.hpp"
#include "plugins/minesweeper/strategy/look_ahead.hpp"

namespace arena::strategy {

/// Guesses to win the game, which is not always to survive the move. It takes an unavoidable 50/50 at once, searches a
/// region with few layouts to the end, and otherwise looks ahead.
class Champion {
 public:
  struct Effort {
    int free_cells = 20;  ///< How many to consider beside the frontier.
    LookAhead::Effort look_ahead;
    int endgame_layouts = 6'000;  ///< The most that are searched to the end.
    Endgame::Breadth endgame{24, 4};
  };
  struct Decision {
    int cell;
    /// If the whole game has been searched to its end: the chance of winning it.
    std::optional<double> win_chance;
    /// If it looked ahead: the best guesses, best first.
    std::vector<Choice> ranking;
  };

  Champion() : Champion(trained_model(), Effort()) {}
  Champion(const Model& model, const Effort& effort)
      : effort_(effort), look_ahead_(odds_, flips_, model, effort_.look_ahead) {}
  Champion(const Champion&) = delete;
  Champion& operator=(const Champion&) = delete;

  void deduce(Knowledge& knowledge) { counted_ = odds_.update(knowledge, counting_.next()); }
  int guess(const Knowledge& knowledge) { return decide(knowledge).cell; }
  Decision decide(const Knowledge& knowledge);

  /// What the last decision rested on.
  const Odds& odds() const { return odds_; }
  const CoinFlips& flips() const { return flips_; }

 private:
  std::optional<Decision> search_endgame(const Knowledge& knowledge);

  Effort effort_;
  Odds odds_;
  bool counted_ = false;
  CoinFlips flips_;
  Endgame endgame_;
  LookAhead look_ahead_;
  Allowance counting_{1'000'000'000, 60'000'000};
  Allowance flipping_{200'000'000, 10'000'000};
  Allowance searching_{400'000'000, 50'000'000};
  Allowance looking_{800'000'000, 50'000'000};
};

}  // namespace arena::strategy
