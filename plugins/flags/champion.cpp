// Takes every certain mine. Otherwise it looks one pick ahead: for a hit, and for each number that a miss could show,
// it counts the layouts again, and reckons what whoever is then to move would gain.
#include <cmath>

#include "plugins/flags/survey.hpp"
#include "plugins/minesweeper/strategy/what_if.hpp"

namespace arena::flags {
namespace {

// These were tuned against `greedy`, and the win rate is flat around each.

/// The mines that a flood gives away, for each that is expected next to the first cells that it opens.
constexpr double flood_yield = 1.3;
/// What having the move is worth, in mines, beyond those that are certain.
constexpr double tempo = 0.25;
/// How far a lead may still swing, for the root of the mines left.
constexpr double spread = 2;
/// What a miss seems to give away before any count, for the variance of the mines around it.
constexpr double cost_of_doubt = 0.2;

class Champion {
 public:
  explicit Champion(const Briefing& briefing)
      : survey_(briefing),
        most_candidates_(
            static_cast<std::size_t>(std::min(1e4, std::max(1.0, briefing.params.number("candidates", 16))))) {
    briefing.params.allow_only({"candidates"});
  }

  Move act(const Board& board) {
    survey_.update(board);
    if (!survey_.counted()) return survey_.likeliest(board).front();

    const std::vector<strategy::Choice> candidates = candidates_on(board);
    counting::Budget& budget = allowance_.next();
    what_if_.start_from(survey_.odds().problem());
    strategy::Choice best{candidates.front().cell, -1};
    for (const strategy::Choice& candidate : candidates) {
      const double value = value_of(board, board.cell_at(candidate.cell), budget);
      if (budget.exhausted()) break;
      if (value > best.value) best = {candidate.cell, value};
    }
    return board.cell_at(best.cell);
  }

 private:
  /// The best at first sight, by their index on the board.
  std::vector<strategy::Choice> candidates_on(const Board& board) const {
    std::vector<strategy::Choice> choices;
    for (const Cell cell : board.hidden_cells()) {
      const double chance = survey_.chance_of(survey_.cell_of(cell));
      double zero = 1;
      double doubt = 0;
      for (const int step : survey_.knowledge().steps()) {
        const double near = survey_.chance_of(survey_.cell_of(cell) + step);
        zero *= 1 - near;
        doubt += near * (1 - near);
      }
      const double flood = zero > 0 ? zero * flood_gift(board, cell, survey_.odds().counter()) : 0;
      choices.push_back({board.index(cell), chance - (1 - chance) * (flood + cost_of_doubt * doubt)});
    }
    strategy::sort_best_first(choices);
    choices.resize(std::min(most_candidates_, choices.size()));
    return choices;
  }

  /// The chance of winning after picking `place`.
  double value_of(const Board& board, Cell place, counting::Budget& budget) {
    const strategy::Knowledge& knowledge = survey_.knowledge();
    const counting::Counter& now = survey_.odds().counter();
    const int cell = survey_.cell_of(place);
    const int own = static_cast<int>(board.own_mines().size());
    const int rival = static_cast<int>(board.rival_mines().size());
    const double chance = survey_.chance_of(cell);
    const bool may_flood = std::ranges::none_of(board.neighbours(place), [&](Cell near) { return board.found(near); });

    double after_hit = 0;
    if (chance > 0) {
      supposed_ = survey_.odds().problem();
      supposed_.require_cell(cell, true);
      if (counter_.count(supposed_, budget) == counting::Status::counted) {
        after_hit = movers_prospects(board, own, rival, counter_, 0);
      }
    }

    const auto prospects_after_miss = [&](const counting::Counter& after, int mines_around) {
      const double gift = may_flood && mines_around == 0 ? flood_gift(board, place, after) : 0;
      return 1 - movers_prospects(board, rival, own, after, gift);
    };
    double after_miss = 0;
    if (knowledge.count_unknown_around(cell) > 0) {
      what_if_.open(knowledge, now, cell, budget, [&](const counting::Counter& after, double share) {
        after_miss += share * prospects_after_miss(after, what_if_.latest_mines());
      });
    } else if (chance == 0) {
      after_miss = prospects_after_miss(now, 0);
    } else {
      supposed_.truncate(supposed_.constraints() - 1);
      supposed_.require_cell(cell, false);
      if (counter_.count(supposed_, budget) == counting::Status::counted)
        after_miss = prospects_after_miss(counter_, 0);
    }
    return chance * after_hit + (1 - chance) * after_miss;
  }

  /// The chance of winning for the seat that is to move in a counted position, with `gift` mines still to come its way.
  double movers_prospects(const Board& board, int mover, int other, const counting::Counter& counter,
                          double gift) const {
    if (counter.free_probability() == 1) mover += counter.groups().free_cells();
    for (const int cell : counter.groups().named_cells()) mover += counter.probability(cell) == 1 ? 1 : 0;
    if (2 * mover > board.mines()) return 1;
    const double lead = mover - other + gift + tempo;
    return 1 / (1 + std::exp(-lead / (spread * std::sqrt(board.mines() - mover - other))));
  }

  /// What a zero at `place` would give away. The flood is not counted out: its first ring stands for it.
  double flood_gift(const Board& board, Cell place, const counting::Counter& counter) const {
    const auto opens = [&](Cell cell) {
      return std::abs(cell.x - place.x) <= 1 && std::abs(cell.y - place.y) <= 1 && board.hidden(cell);
    };
    double mines = 0;
    for (int y = place.y - 2; y <= place.y + 2; ++y) {
      for (int x = place.x - 2; x <= place.x + 2; ++x) {
        const Cell cell{x, y};
        if (!board.contains(cell) || opens(cell) || !survey_.knowledge().unknown(survey_.cell_of(cell))) continue;
        const double chance = counter.probability(survey_.cell_of(cell));
        if (chance < 1 && std::ranges::any_of(board.neighbours(cell), opens)) mines += chance;
      }
    }
    return flood_yield * mines;
  }

  Survey survey_;
  std::size_t most_candidates_;
  strategy::Allowance allowance_{1'000'000'000, 20'000'000};
  strategy::WhatIf what_if_;
  counting::Problem supposed_;
  counting::Counter counter_;
};

}  // namespace
}  // namespace arena::flags

ARENA_AGENT(arena::flags::Champion)
