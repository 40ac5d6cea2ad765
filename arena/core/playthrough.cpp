#include "arena/core/playthrough.hpp"

#include "arena/core/errors.hpp"

namespace arena {

Outcome referee_again(const Game& game, const Playthrough& playthrough) {
  const std::unique_ptr<Match> match = game.start_match(playthrough.instance, playthrough.settings);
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
