#include "arena/core/ranking.hpp"

#include <algorithm>
#include <set>

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"

namespace arena {

double points_against(const Outcome& own, const Outcome& rival) {
  const auto standing = [](const Outcome& outcome) {
    return is_fault(outcome.verdict) ? std::pair(false, 0.0) : std::pair(true, outcome.score);
  };
  if (standing(own) == standing(rival)) return 0.5;
  return standing(own) > standing(rival) ? 1 : 0;
}

void rank_outcomes(std::vector<Hand>& hands) {
  const std::vector<Outcome> raw = mapped(hands, &Hand::outcome);
  for (std::size_t seat = 0; seat < hands.size(); ++seat) {
    Outcome& outcome = hands[seat].outcome;
    outcome.score = 0;
    if (is_fault(outcome.verdict)) continue;
    std::set<std::string> ahead;
    std::set<std::string> level;
    for (std::size_t rival = 0; rival < hands.size(); ++rival) {
      if (rival == seat) continue;
      const double points = points_against(raw[seat], raw[rival]);
      outcome.score += points;
      if (points < 1) (points == 0 ? ahead : level).insert(hands[rival].name);
    }
    outcome.score /= static_cast<double>(hands.size() - 1);
    const std::set<std::string>& named = ahead.empty() ? level : ahead;
    const std::string result =
        (ahead.empty() ? "it drew with " : "it lost to ") + join({named.begin(), named.end()}, " and ");
    outcome.verdict = named.empty() ? Verdict::solved : Verdict::failed;
    outcome.detail = named.empty() ? "" : result + (outcome.detail.empty() ? "" : ": " + outcome.detail);
  }
}

bool play_again(Match& match, const Playthrough& playthrough, const std::function<void()>& after_each_turn) {
  auto left = mapped(playthrough.hands, [](const Hand& hand) { return std::span<const std::string>(hand.actions); });
  left.at(playthrough.seat) = playthrough.actions;
  while (!match.movers().empty()) {
    std::vector<Ply> plies;
    for (const std::size_t seat : match.movers()) {
      const Outcome& outcome = seat == playthrough.seat ? playthrough.outcome : playthrough.hands.at(seat).outcome;
      if (left.at(seat).empty() && !is_fault(outcome.verdict)) return false;
      plies.push_back(left[seat].empty() ? Ply(Fault{outcome.verdict, outcome.detail}) : Ply(left[seat].front()));
      if (!left[seat].empty()) left[seat] = left[seat].subspan(1);
    }
    match.play(plies);
    if (after_each_turn) after_each_turn();
  }
  return std::ranges::all_of(left, [](const auto& actions) { return actions.empty(); });
}

}  // namespace arena
