#include <gtest/gtest.h>

#include "arena/core/errors.hpp"
#include "tests/minesweeper_agents/comparison/totals.hpp"

namespace arena::strategy {
namespace {

constexpr Table::Level crowded{9, 9, 16};
constexpr std::string_view quick_champion = "champion,contenders=1,endgame_layouts=100";

template <class Strategy>
bool wins_alone(Table table, Strategy&& strategy) {
  while (table.play_until_stuck(strategy)) table.reveal(strategy.guess(table.knowledge()));
  return table.field().won();
}

TEST(Comparison, EachCandidateEndsAsItWouldAlone) {
  const std::vector candidates{parse_candidate("probability"), parse_candidate(quick_champion)};
  int different_ends = 0;
  for (int game = 0; game < 200; ++game) {
    const Table table(crowded, std::to_string(game));
    const std::vector<Result> results = play_out(table, candidates);
    EXPECT_EQ(results[0].won, wins_alone(table, Safest())) << game;
    EXPECT_EQ(results[1].won, wins_alone(table, Champion(trained_model(), candidates[1].effort))) << game;
    different_ends += results[0].won != results[1].won ? 1 : 0;
  }
  EXPECT_GT(different_ends, 5);
}

TEST(Comparison, TakingOutLuckKeepsTheMeanAndNarrowsTheInterval) {
  const std::vector candidates{parse_candidate("probability")};
  Totals totals;
  for (int game = 0; game < 2000; ++game) {
    const Result result = play_out(Table(crowded, std::to_string(game)), candidates).front();
    totals.add(result, {.score = result.won ? 1.0 : 0.0});
  }
  EXPECT_NEAR(totals.gain().mean, 0, 2 * totals.gain().margin);
  EXPECT_LT(totals.score().margin, 0.8 * totals.win_rate().margin);
}

TEST(Comparison, AJudgeFindsNoGainInATwinAndALossInAHastyCandidate) {
  const std::vector candidates{parse_candidate("probability"), parse_candidate("probability"),
                               parse_candidate("probability,candidates=1")};
  const Candidate judge = parse_candidate("champion,reach=2,endgame_layouts=100");
  Totals hasty;
  for (int game = 0; game < 300; ++game) {
    const std::vector<Result> results = play_judged(Table(crowded, std::to_string(game)), candidates, judge);
    EXPECT_EQ(results[1].score, 0);
    hasty.add(results[2], results[0]);
  }
  EXPECT_LT(hasty.gain().mean, -hasty.gain().margin);
}

TEST(Comparison, TotalsAreReadBackExactly) {
  const std::vector<Totals> totals{{.games = 3, .scores = 1.0 / 3}, {.games = 3, .gains = -1e-7 / 3}};
  const auto read = parse_totals(format_totals(totals), 2);
  ASSERT_TRUE(read);
  EXPECT_EQ((*read)[0].scores, totals[0].scores);
  EXPECT_EQ((*read)[1].gains, totals[1].gains);
  EXPECT_FALSE(parse_totals(format_totals(totals), 3));
  EXPECT_FALSE(parse_totals(format_totals(std::vector<Totals>{{.games = 3, .wins = 4}}), 1));
  EXPECT_FALSE(parse_totals(format_totals(std::vector<Totals>{{.games = 3}, {.games = 2}}), 2));
}

TEST(Comparison, ABadCandidateIsRefused) {
  for (const char* text : {"", "sat", "champion,reech=2", "champion,first=0", "champion,first=1.5",
                           "probability,reach=2", "probability,hope", "champion,weights=/no/such/file"}) {
    EXPECT_THROW(parse_candidate(text), InputError) << text;
  }
}

TEST(Comparison, AFingerprintFollowsTheSettingsAndTheWeights) {
  Candidate candidate = parse_candidate("champion");
  const std::string plain = fingerprint_of(candidate);
  EXPECT_EQ(fingerprint_of(parse_candidate("champion")), plain);
  EXPECT_NE(fingerprint_of(parse_candidate("champion,reach=999")), plain);
  candidate.model.output[0] += 1;
  EXPECT_NE(fingerprint_of(candidate), plain);
}

}  // namespace
}  // namespace arena::strategy
