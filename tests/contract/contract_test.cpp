// What every game must do for the referee to run, store and replay it.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <set>

#include "arena/builtin_games.hpp"
#include "arena/core/errors.hpp"
#include "arena/core/game_tools.hpp"
#include "arena/core/keyed_stream.hpp"
#include "arena/core/ranking.hpp"
#include "arena/core/source_file.hpp"
#include "referee/agents/entry/prepare.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/runs/tournament/instance_set.hpp"
#include "referee/runs/tournament/play_episode.hpp"
#include "tests/toy/toy_game.hpp"

namespace arena::referee {
namespace {

GameRegistry every_game() {
  GameRegistry games = builtin_games();
  games.add(test::make_toy_game());
  return games;
}

std::string random_bytes(KeyedStream& random, int most) {
  std::string bytes(random.between(0, most), '\0');
  for (char& byte : bytes) byte = static_cast<char>(random.next());
  return bytes;
}

std::string mutated(std::string bytes, KeyedStream& random) {
  const std::size_t at = random.below(bytes.size() + 1);
  return bytes.replace(at, random.between(0, 2), random_bytes(random, 3));
}

class GameContract : public testing::TestWithParam<std::string> {
 protected:
  InstanceSet set(std::uint64_t seed = 0) const { return {game, games, {{game.info().default_set}}, {.seed = seed}}; }

  /// A real play of the instance, by the game's first bundled agent in every seat.
  Playthrough played(const Instance& instance) const {
    const std::vector<std::string> bundled = bundled_agents(game);
    const std::string agent =
        bundled.empty() ? (Installation::current().root / "test-bin/toy-guesser.so").string() : bundled[0];
    Worker worker;
    const Entrant entrant{"entrant", {}, prepare_agent(agent, &game, games, {})};
    const std::vector<const Entrant*> seats(game.seats(settings), &entrant);
    std::vector<Hand> hands;
    for (const Record& record :
         play_match(game, instance, {game.info().id, settings, limits_for(game)}, seats, worker)) {
      EXPECT_FALSE(is_fault(record.outcome.verdict)) << record.outcome.detail;
      hands.push_back({entrant.name, record.actions.actions(), record.outcome});
    }
    return first_seats_view(instance, hands);
  }

  Playthrough first_seats_view(const Instance& instance, const std::vector<Hand>& hands) const {
    Playthrough playthrough{instance, settings, hands.at(0).actions, hands.at(0).outcome};
    if (hands.size() > 1) playthrough.hands = hands;
    return playthrough;
  }

  /// Each seat mostly repeats its actions in `real`, and runs out of time after a while.
  Playthrough played_with_junk(const Playthrough& real) {
    const std::unique_ptr<Match> match = game.start_match(real.instance, settings);
    std::vector<Hand> hands(game.seats(settings), {"junk"});
    for (int turn = 0; !match->movers().empty(); ++turn) {
      std::vector<Ply> plies;
      for (const std::size_t seat : match->movers()) {
        match->observation_for(seat);
        const std::vector<std::string>& legal = real.hands.empty() ? real.actions : real.hands[seat].actions;
        std::vector<std::string>& sent = hands[seat].actions;
        if (turn < 40) sent.push_back(spoiled_at_times(legal[sent.size() % legal.size()]));
        plies.push_back(turn < 40 ? Ply(sent.back()) : Ply(Fault{Verdict::time_limit, "stopped"}));
      }
      match->play(plies);
    }
    for (std::size_t seat = 0; seat < hands.size(); ++seat) hands[seat].outcome = match->outcome_of(seat);
    if (hands.size() > 1) rank_outcomes(hands);
    return first_seats_view(real.instance, hands);
  }

  std::string spoiled_at_times(const std::string& action) {
    if (random.one_in(8)) return random_bytes(random, 24);
    return random.one_in(3) ? mutated(action, random) : action;
  }

  void expect_well_formed(const Outcome& outcome) const {
    EXPECT_GE(outcome.score, 0);
    EXPECT_LE(outcome.score, game.info().highest_score);
    for (const std::string& metric : game.info().metrics) EXPECT_TRUE(outcome.metric(metric)) << metric;
  }

  GameRegistry games = every_game();
  const Game& game = games.get(GetParam());
  Settings settings = complete_settings(game, {});
  KeyedStream random{hash_of({"contract"})};
};

TEST_P(GameContract, TheSameSeedGivesTheSameInstancesAndAnotherGivesOthers) {
  std::set<std::string> distinct;
  for (std::size_t position = 0; position < 3; ++position) {
    EXPECT_EQ(set(7).at(position).data, set(7).at(position).data);
    distinct.insert({set(7).at(position).data, set(8).at(position).data});
  }
  EXPECT_GE(distinct.size(), 5);
}

TEST_P(GameContract, EveryExampleGeneratorMakesAPlayableInstance) {
  for (const std::string& name : game.info().example_generators) {
    const Instance instance = InstanceSet(game, games, {{name + ":1"}}, {}).at(0);
    EXPECT_EQ(game.skip_reason(instance, settings), std::nullopt) << name;
  }
  EXPECT_FALSE(game.generator("no-such-generator"));
}

TEST_P(GameContract, PlayingAgainGivesTheSameActionsAndAReplayTheSameOutcome) {
  for (std::size_t position = 0; position < 3; ++position) {
    const Playthrough first = played(set().at(position));
    EXPECT_EQ(played(first.instance).actions, first.actions);
    EXPECT_EQ(referee_again(game, first), first.outcome);
    expect_well_formed(first.outcome);
  }
}

TEST_P(GameContract, AFaultIsNoBetterThanAFinishedEpisode) {
  const Playthrough finished = played(set().at(0));
  const std::unique_ptr<Match> match = game.start_match(finished.instance, settings);
  const std::size_t seat = match->movers().front();
  while (!match->movers().empty())
    match->play(std::vector<Ply>(match->movers().size(), Fault{Verdict::crashed, "boom"}));
  const Outcome fault = match->outcome_of(seat);
  EXPECT_EQ(fault.verdict, Verdict::crashed);
  EXPECT_NE(fault.detail.find("boom"), std::string::npos);
  expect_well_formed(fault);
  const double sign = game.info().score_kind == ScoreKind::lower_is_better ? 1 : -1;
  EXPECT_GE(sign * fault.score, sign * finished.outcome.score);
}

TEST_P(GameContract, ArbitraryActionBytesEndInAnOutcomeThatReplaysAndDraws) {
  const Playthrough real = played(set().at(0));
  for (int trial = 0; trial < 300; ++trial) {
    const Playthrough junk = played_with_junk(real);
    expect_well_formed(junk.outcome);
    EXPECT_EQ(referee_again(game, junk).score, junk.outcome.score);
    EXPECT_TRUE(nlohmann::json::accept(game.action_json(junk.actions.back())));
    if (game.tools() == nullptr || trial % 10 != 0) continue;
    EXPECT_EQ(game.tools()->draw_replay(junk, {"text", false, settings, {}}).find('\x1b'), std::string::npos);
    EXPECT_TRUE(game.tools()->draw_replay(junk, {"svg", false, settings, {}}).ends_with("</svg>\n"));
    EXPECT_TRUE(nlohmann::json::accept(game.tools()->scene_json(junk)));
  }
}

TEST_P(GameContract, ItsOwnFormatIsRecognisedAndWrittenBackUnchanged) {
  const std::string& format = game.info().file_formats.at(0);
  const SourceFile file("written", game.write(set().at(0), settings, format).content);
  EXPECT_TRUE(game.recognises(file));
  EXPECT_EQ(game.write({"written", game.read(file)}, settings, format).content, file.bytes());
}

TEST_P(GameContract, ADamagedFileIsReadOrRefusedByName) {
  const std::string clean = game.write(set().at(0), settings, game.info().file_formats.at(0)).content;
  int refused = 0;
  for (int trial = 0; trial < 200; ++trial) {
    try {
      game.read(SourceFile("damaged.txt", mutated(clean, random)));
    } catch (const InputError& error) {
      EXPECT_EQ(error.problems().at(0).file, "damaged.txt");
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(EveryGame, GameContract, testing::ValuesIn(every_game().ids()),
                         [](const auto& game) { return game.param; });

}  // namespace
}  // namespace arena::referee
