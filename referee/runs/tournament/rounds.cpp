#include "referee/runs/tournament/rounds.hpp"

#include <algorithm>

#include "arena/core/mapped.hpp"

namespace arena::referee {
namespace {

/// Adds those of the pairings that `scores` does not cover yet.
void extend_scores(const Store& store, std::vector<PairingScore>& scores) {
  const std::vector<Pairing>& pairings = store.pairings();
  const std::size_t first = scores.size();
  for (std::size_t index = first; index < pairings.size(); ++index)
    scores.push_back({std::vector<double>(pairings[index].players.size())});
  const auto add = [&](const Slot& /*slot*/, std::size_t index, std::size_t rotation, std::span<const Record> records) {
    if (!std::ranges::all_of(records, &Record::counts)) return;
    ++scores[index].matches;
    for (std::size_t seat = 0; seat < records.size(); ++seat) {
      scores[index].points[pairings[index].place_at(rotation, seat)] += records[seat].outcome.score;
    }
  };
  store.scan_matches(Depth::score, add, first);
  // Rivals who meet again have nothing new to play.
  for (std::size_t index = first; index < pairings.size(); ++index) {
    if (!pairings[index].is_bye()) scores[index] = scores[store.chair_of(pairings[index].hands.front()).pairing];
  }
}

}  // namespace

std::vector<PairingScore> pairing_scores(const Store& store) {
  std::vector<PairingScore> scores;
  extend_scores(store, scores);
  return scores;
}

std::span<const Pairing> latest_round(const Store& store) {
  const std::vector<Pairing>& pairings = store.pairings();
  return std::span(pairings).last(
      pairings.empty() ? 0 : std::ranges::count(pairings, pairings.back().round, &Pairing::round));
}

bool pair_next_rounds(Store& store) {
  const PairingPlan plan = store.info().plan;
  if (plan.seats == 1) return false;
  const std::vector<std::string> names = mapped(store.entrants(), &StoredEntrant::name);
  const std::vector<Pairing>& pairings = store.pairings();
  const std::size_t before = pairings.size();
  const std::size_t matches_each = store.instance_count() * plan.seats;
  std::vector<PairingScore> scores;
  while (pairings.empty() || !is_last_round(plan, names.size(), latest_round(store))) {
    extend_scores(store, scores);
    const auto is_open = [&](const PairingScore& score) {
      return score.points.size() > 1 && score.matches < matches_each;
    };
    if (std::ranges::any_of(scores, is_open)) break;
    store.add_pairings(next_round(plan, names, pairings, scores));
  }
  return pairings.size() > before;
}

}  // namespace arena::referee
