// What every game must do for the referee to run, store and replay it.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <set>

#include "arena/builtin_games.hpp"
#include "arena/core/errors.hpp"
#include "arena/core/game_tools.hpp"
#include "arena/core/keyed_stream.hpp"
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

  /// A real play of the instance, by the game's first bundled agent.
  Playthrough played(const Instance& instance) const {
    const std::vector<std::string> bundled = bundled_agents(game);
    const std::string agent =
        bundled.empty() ? (Installation::current().root / "test-bin/toy-guesser.so").string() : bundled[0];
    Worker worker;
    const Entrant entrant{"entrant", {}, prepare_agent(agent, &game, games, {})};
    const Record record = play_episode(game, instance, {game.info().id, settings, limits_for(game)}, entrant, worker);
    EXPECT_TRUE(record.outcome.verdict == Verdict::solved || record.outcome.verdict == Verdict::failed)
        << record.outcome.detail;
    return {instance, settings, record.actions.actions(), record.outcome};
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
  const Outcome fault = game.start(finished.instance, settings)->abandoned({Verdict::crashed, "boom"});
  EXPECT_EQ(fault.verdict, Verdict::crashed);
  EXPECT_NE(fault.detail.find("boom"), std::string::npos);
  expect_well_formed(fault);
  const double sign = game.info().score_kind == ScoreKind::lower_is_better ? 1 : -1;
  EXPECT_GE(sign * fault.score, sign * finished.outcome.score);
}

TEST_P(GameContract, ArbitraryActionBytesEndInAnOutcomeThatReplaysAndDraws) {
  const Playthrough real = played(set().at(0));
  for (int trial = 0; trial < 300; ++trial) {
    Playthrough junk{real.instance, settings, {}, {}};
    const std::unique_ptr<Episode> episode = game.start(junk.instance, settings);
    for (std::size_t step = 0; step < 40 && !episode->outcome(); ++step) {
      const std::string& legal = real.actions[step % real.actions.size()];
      junk.actions.push_back(random.one_in(8)   ? random_bytes(random, 24)
                             : random.one_in(3) ? mutated(legal, random)
                                                : legal);
      episode->observation();
      episode->apply(junk.actions.back());
    }
    junk.outcome = episode->outcome().value_or(episode->abandoned({Verdict::time_limit, "stopped"}));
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
