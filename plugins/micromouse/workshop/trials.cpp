#include "trials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "../champion/champion.hpp"
#include "arena/core/errors.hpp"
#include "arena/micromouse/episode.hpp"
#include "fitting.hpp"

namespace arena::micromouse::workshop {
namespace {

/// In logarithms, since every constant is positive.
constexpr double nudge_size = 0.3;
/// The first pace times the number of rounds, and the most that the first pace may be.
constexpr double whole_pace = 12;
constexpr double highest_pace = 0.02;
/// A rare disaster must not throw the constants far.
constexpr double largest_gain = 3;

}  // namespace

Trials::Trials(const Collection& collection, std::uint64_t seed) : seed_(seed) {
  for (int fold = 0; fold < fold_count; ++fold) {
    Collection others = collection;
    if (std::erase_if(others, [&](const Specimen& specimen) { return specimen.fold == fold; }) == 0) {
      throw InputError(fmt::format("this needs at least {} mazes that do not repeat one another", fold_count));
    }
    models_.push_back(fit_wall_model(others, seed));
  }
}

double Trials::score(const Specimen& specimen, int view, bool goal_hidden, const Values& constants) const {
  games::micromouse::MouseEpisode episode(view_of(specimen.maze, view), goal_hidden);
  Briefing briefing = briefing_for(episode.maze(), goal_hidden);
  for (const auto& [name, value] : constants)
    briefing.params.set(name, fmt::format("{}", std::clamp(value, 0.001, 100.0)));
  champion::Champion mouse(briefing, models_[specimen.fold]);
  Senses now = Protocol::first_view(briefing);
  while (!episode.outcome()) {
    Protocol::observe(episode.observation(), now);
    sdk::wire::Writer action;
    Protocol::write(mouse.act(now), now, action);
    episode.apply(action.bytes());
  }
  return episode.outcome()->score;
}

Values Trials::tuned(const Collection& mazes, bool goal_hidden, Values constants, int rounds) const {
  Random random(seed_);
  for (int round = 0; round < rounds; ++round) {
    Values with = constants;
    Values against = constants;
    std::map<std::string, int> signs;
    for (const auto& [name, value] : constants) {
      if (name.starts_with("search_") != goal_hidden) continue;
      signs[name] = 2 * random.below(2) - 1;
      with[name] *= std::exp(signs[name] * nudge_size);
      against[name] /= std::exp(signs[name] * nudge_size);
    }
    const Specimen& specimen = mazes[round % mazes.size()];
    const int view = random.below(view_count);
    const double gain = score(specimen, view, goal_hidden, against) - score(specimen, view, goal_hidden, with);
    const double pace = std::min(whole_pace / rounds, highest_pace) * (rounds - round) / rounds;
    for (const auto& [name, sign] : signs)
      constants[name] *= std::exp(pace * sign * std::clamp(gain, -largest_gain, largest_gain));
  }
  return constants;
}

}  // namespace arena::micromouse::workshop
