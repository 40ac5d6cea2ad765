#include "tests/minesweeper_agents/training/self_play.hpp"

#include <algorithm>
#include <optional>

namespace arena::strategy {
namespace {

/// What the model expects of a guess that proves safe, and what it finds if it does.
struct Appraisal {
  double expected = 0;
  double found = 0;
  std::optional<Outlook> outlook;
};

Appraisal appraise(Table& table, const Champion& champion, const Model& model, int cell) {
  const Knowledge& knowledge = table.knowledge();
  const Neighbours around = knowledge.unknown_around(cell);
  const auto true_mines = std::ranges::count_if(around, [&](int neighbour) { return table.is_mine(neighbour); });
  Appraisal appraisal;
  WhatIf what_if;
  Frontier frontier;
  counting::Budget budget;
  what_if.start_from(champion.odds().problem());
  what_if.open(knowledge, champion.odds().counter(), cell, budget, [&](const counting::Counter& after, double chance) {
    frontier.assign(knowledge, after.groups(), champion.flips(), what_if.opened());
    const Outlook outlook = summarise(knowledge, after, frontier);
    appraisal.expected += chance * model.prospects(outlook);
    if (what_if.latest_mines() != true_mines || table.is_mine(cell)) return;
    appraisal.found = model.prospects(outlook);
    appraisal.outlook = outlook;
  });
  return appraisal;
}

int pick(const Champion::Decision& decision, KeyedStream* explorer) {
  if (explorer == nullptr || decision.ranking.empty() || !explorer->one_in(4)) return decision.cell;
  const auto nearly_best = [&](const Choice& choice) { return choice.value >= 0.97 * decision.ranking.front().value; };
  return decision.ranking[explorer->below(std::ranges::count_if(decision.ranking, nearly_best))].cell;
}

}  // namespace

double play_and_record(Table& table, const Model& model, const Champion::Effort& effort, KeyedStream* explorer,
                       std::vector<Sample>& samples) {
  Champion champion(model, effort);
  const std::size_t first_sample = samples.size();
  const auto account = [&](double settled, double carried) {
    if (samples.size() == first_sample) return;
    samples.back().settled += static_cast<float>(samples.back().carried * settled);
    samples.back().carried *= static_cast<float>(carried);
  };
  double luck = 0;
  while (table.play_until_stuck(champion)) {
    const Champion::Decision decision = champion.decide(table.knowledge());
    if (decision.win_chance) {
      account(*decision.win_chance / champion.flips().survival(), 0);
      return *decision.win_chance - luck;
    }
    const int cell = pick(decision, explorer);
    const Appraisal appraisal = appraise(table, champion, model, cell);
    const double relief = champion.flips().relief(cell);
    const double expected = champion.odds().safety(cell) * appraisal.expected;
    luck += champion.flips().survival() * relief * (appraisal.found - expected);
    // A sample is worth what the best guess would have made of it, whichever was tried.
    const double best = cell == decision.cell ? relief * expected : decision.ranking.front().value;
    account(best - relief * appraisal.found, table.is_mine(cell) ? 0 : relief);
    if (appraisal.outlook) samples.push_back({*appraisal.outlook});
    table.reveal(cell);
  }
  const double won = table.field().won() ? 1 : 0;
  account(won, 0);
  return won - luck;
}

}  // namespace arena::strategy
