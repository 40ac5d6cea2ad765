#include "arena/core/playthrough.hpp"

#include "arena/core/errors.hpp"
#include "arena/core/ranking.hpp"

namespace arena {
namespace {

Outcome among_several(Match& match, const Playthrough& playthrough) {
  if (!play_again(match, playthrough) || !match.movers().empty()) {
    throw InputError("the seats' actions do not end where the match does");
  }
  std::vector<Hand> hands = playthrough.hands;
  for (std::size_t seat = 0; seat < hands.size(); ++seat) {
    const Outcome again = match.outcome_of(seat);
    Outcome& recorded = hands[seat].outcome;
    // A broken limit may have been found only after the last move.
    const bool came_late = recorded.verdict >= Verdict::time_limit && !is_fault(again.verdict);
    if (!came_late) recorded = again;
  }
  rank_outcomes(hands);
  return hands[playthrough.seat].outcome;
}

}  // namespace

Outcome referee_again(const Game& game, const Playthrough& playthrough) {
  const std::unique_ptr<Match> match = game.start_match(playthrough.instance, playthrough.settings);
  if (!playthrough.hands.empty()) return among_several(*match, playthrough);
  if (match->movers().empty() && playthrough.outcome.verdict == Verdict::build_error) return playthrough.outcome;
  for (const std::string& action : playthrough.actions) {
    if (match->movers().empty()) throw InputError("the record has actions after the episode's end");
    match->play(std::array{Ply(action)});
  }
  if (match->movers().empty()) return match->outcome_of(0);

  // A game may let a result stand whatever fault follows it; any other result needs all of its actions.
  const Outcome& recorded = playthrough.outcome;
  const bool ended_by_rules = recorded.verdict == Verdict::solved || recorded.verdict == Verdict::failed;
  match->play(std::array{Ply(Fault{ended_by_rules ? Verdict::crashed : recorded.verdict, recorded.detail})});
  Outcome outcome = match->outcome_of(0);
  if (ended_by_rules && outcome.verdict == Verdict::crashed) {
    throw InputError("the record's actions stop before the episode's end");
  }
  return outcome;
}

}  // namespace arena
