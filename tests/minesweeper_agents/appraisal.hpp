#pragma once

#include "plugins/minesweeper/strategy/model.hpp"
#include "plugins/minesweeper/strategy/survey.hpp"
#include "plugins/minesweeper/strategy/what_if.hpp"
#include "tests/minesweeper_agents/table.hpp"

namespace arena::strategy {

/// What a model expects of opening a cell, and what it finds on this board. Over all boards the two have the same mean.
struct Appraisal {
  double expected = 0;
  double found = 0;
};

class Appraiser {
 public:
  /// The model must outlive it.
  explicit Appraiser(const Model& model) : model_(model) {}

  /// `now` has counted `problem`, the position on `table`. All is zero for a cell whose numbers cannot be counted.
  Appraisal appraise(const Table& table, const counting::Problem& problem, const counting::Counter& now, int cell) {
    const Knowledge& knowledge = table.knowledge();
    Appraisal appraisal;
    counting::Budget budget;
    bool first = true;
    what_if_.start_from(problem);
    what_if_.open(knowledge, now, cell, budget, [&](const counting::Counter& after, double chance) {
      if (std::exchange(first, false)) frontier_.assign(knowledge, what_if_.problem(), after.groups(), {&cell, 1});
      const double prospects = activity_.prospects(model_, survey_.take(knowledge, after, frontier_));
      appraisal.expected += (1 - now.probability(cell)) * chance * prospects;
      if (!table.is_mine(cell) && what_if_.latest_mines() == table.mines_around(cell)) appraisal.found = prospects;
    });
    return budget.exhausted() ? Appraisal() : appraisal;
  }

 private:
  const Model& model_;
  WhatIf what_if_;
  Frontier frontier_;
  Survey survey_;
  Activity activity_;
};

}  // namespace arena::strategy
