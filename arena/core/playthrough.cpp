#include "arena/core/playthrough.hpp"

#include "arena/core/errors.hpp"

namespace arena {

Outcome referee_again(const Game& game, const Playthrough& playthrough) {
  const std::unique_ptr<Episode> episode = game.start(playthrough.instance, playthrough.settings);
  for (const std::string& action : playthrough.actions) {
    if (episode->outcome()) throw InputError("the record has actions after the episode's end");
    episode->apply(action);
  }
  if (episode->outcome()) return *episode->outcome();

  // A game may let a result stand whatever fault follows it; any other result needs all of its actions.
  const Outcome& recorded = playthrough.outcome;
  const bool ended_by_rules = recorded.verdict == Verdict::solved || recorded.verdict == Verdict::failed;
  Outcome outcome = episode->abandoned({ended_by_rules ? Verdict::crashed : recorded.verdict, recorded.detail});
  if (ended_by_rules && outcome.verdict == Verdict::crashed) {
    throw InputError("the record's actions stop before the episode's end");
  }
  return outcome;
}

}  // namespace arena
