#include "referee/apps/check/script.hpp"

#include <fmt/core.h>

#include <array>

#include "arena/core/keyed_stream.hpp"
#include "arena/core/text.hpp"
#include "referee/runs/games/drawings.hpp"

namespace arena::referee {
namespace {

std::string chosen_from(const Json& actions, const Script& script, KeyedStream& random) {
  constexpr int most_tries = 30;
  if (script.style == Script::Style::first) return dumped(actions.front());
  if (script.style == Script::Style::last) return dumped(actions.back());
  for (int tries = 1;; ++tries) {
    std::string action = dumped(actions[random.below(actions.size())]);
    if (script.style == Script::Style::random || tries == most_tries) return action;
    if (bytes_of(hash_of({action, std::to_string(script.seed)})).front() % 2 == 0) return action;
  }
}

}  // namespace

std::string Script::in_words() const {
  constexpr std::array styles = {"random actions", "random actions among only some", "always the first action",
                                 "always the last action"};
  std::string words = fmt::format("{}, with {}", instance->name, styles.at(static_cast<std::size_t>(style)));
  if (odd_turn != SIZE_MAX) {
    words +=
        fmt::format(" and in turn {} {}", odd_turn + 1, junk ? "the junk action " + excerpt(*junk, 80) : "a crash");
  }
  for (const auto& [key, value] : settings) words += fmt::format(", {}={}", key, value);
  return words;
}

Transcript play_script(const Game& game, const Script& script, ShapeSampler* sampler) {
  const std::size_t seats = game.seats(script.settings);
  const std::unique_ptr<Match> match = game.start_match(*script.instance, script.settings);
  KeyedStream random(hash_of({script.instance->name, std::to_string(script.seed)}));
  Transcript transcript;
  for (std::size_t seat = 0; seat < seats; ++seat) transcript.said.emplace_back("briefing", match->briefing_for(seat));
  for (; !match->movers().empty(); ++transcript.turns) {
    std::vector<std::string> actions;
    for (const std::size_t seat : match->movers()) {
      const Json listed =
          Json::parse(transcript.said.emplace_back("observe", match->observation_for(seat)).second).at("actions");
      if (transcript.turns == script.odd_turn && actions.empty()) transcript.odd_actions = listed;
      for (std::size_t at = 0; sampler != nullptr && actions.empty() && at < listed.size(); ++at) {
        if (sampler->takes(listed[at])) transcript.samples.emplace_back(transcript.turns, listed[at]);
      }
      actions.push_back(chosen_from(listed, script, random));
    }
    std::vector<Ply> plies(actions.begin(), actions.end());
    if (transcript.turns == script.odd_turn) plies.front() = script.junk ? Ply(*script.junk) : Ply(Fault{});
    match->play(plies);
  }
  for (std::size_t seat = 0; seat < seats; ++seat) {
    const Outcome& outcome = transcript.outcomes.emplace_back(match->outcome_of(seat));
    std::string result = fmt::format("{}, score {} {}", name_of(outcome.verdict), outcome.score, outcome.detail);
    for (const Metric& metric : outcome.metrics) result += fmt::format(", {} {}", metric.name, metric.value);
    transcript.said.emplace_back("result", result);
    for (const std::string& drawing : match->drawings_for(seat))
      transcript.said.emplace_back("draw", Drawing::from_stored(drawing).content);
  }
  return transcript;
}

}  // namespace arena::referee
