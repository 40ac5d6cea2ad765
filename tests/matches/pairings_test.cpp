#include "referee/runs/tournament/pairings.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "arena/core/errors.hpp"
#include "arena/core/keyed_stream.hpp"
#include "arena/core/mapped.hpp"
#include "arena/core/ranking.hpp"

namespace arena::referee {
namespace {

using Players = std::vector<std::size_t>;

std::vector<std::string> numbered_names(std::size_t count) {
  std::vector<std::string> names(count);
  for (std::size_t number = 0; number < count; ++number) names[number] = std::to_string(10'000 + number);
  return names;
}

/// A whole tournament, in which the greater strength always wins.
std::vector<Pairing> play_out(const PairingPlan& plan, const std::vector<std::string>& names,
                              const std::function<double(const std::string&)>& strength) {
  std::vector<Pairing> all;
  std::vector<PairingScore> scores;
  for (std::vector<Pairing> round; !(round = next_round(plan, names, all, scores)).empty();) {
    for (const Pairing& pairing : round) {
      const auto beaten = [&](std::size_t own) {
        const auto is_weaker = [&](std::size_t other) { return strength(names[other]) < strength(names[own]); };
        return static_cast<double>(std::ranges::count_if(pairing.players, is_weaker)) /
               static_cast<double>(plan.seats - 1);
      };
      scores.push_back({mapped(pairing.players, beaten), pairing.is_bye() ? 0U : 1U});
      all.push_back(pairing);
    }
  }
  return all;
}

double first_is_best(const std::string& name) { return -std::stod(name); }
double scattered(const std::string& name) { return KeyedStream(hash_of({name})).next(); }

TEST(RoundRobin, SeatsEveryPossibleTableOnce) {
  const auto tables = mapped(play_out({Scheme::round_robin, 3}, numbered_names(7), scattered), &Pairing::players);
  EXPECT_EQ(tables.size(), 35U);
  EXPECT_EQ(std::set(tables.begin(), tables.end()).size(), 35U);
}

TEST(RoundRobin, IsRefusedWhereItCouldNeverBePlayed) {
  EXPECT_NO_THROW(check_plan({Scheme::round_robin, 2}, 1000));
  EXPECT_THROW(check_plan({Scheme::round_robin, 4}, 300), InputError);
  EXPECT_THROW(check_plan({Scheme::swiss, 4}, 3), InputError);
}

TEST(Gauntlet, PutsEachGuestAmongCopiesOfEachHost) {
  EXPECT_EQ(mapped(play_out({Scheme::gauntlet, 3, 2}, numbered_names(4), scattered), &Pairing::players),
            (std::vector<Players>{{0, 0, 2}, {1, 1, 2}, {0, 0, 3}, {1, 1, 3}}));
}

TEST(Knockout, HasTheUsualBracketWithByesForTheBestSeeds) {
  EXPECT_EQ(mapped(play_out({Scheme::knockout, 2}, numbered_names(6), first_is_best), &Pairing::players),
            (std::vector<Players>{{0}, {1}, {2, 5}, {3, 4}, {0, 3}, {1, 2}, {0, 1}}));
}

TEST(Knockout, EndsInOneFullTableThatHoldsTheStrongestForAnySize) {
  for (std::size_t seats = 2; seats <= most_seats; ++seats) {
    for (std::size_t count = seats; count < 70; ++count) {
      const std::vector<std::string> names = numbered_names(count);
      const std::vector<Pairing> all = play_out({Scheme::knockout, seats}, names, scattered);
      for (const Pairing& pairing : all) ASSERT_TRUE(pairing.is_bye() || pairing.players.size() == seats) << count;
      const auto strongest = static_cast<std::size_t>(std::ranges::max_element(names, {}, scattered) - names.begin());
      ASSERT_EQ(std::ranges::count(all, all.back().round, &Pairing::round), 1);
      ASSERT_EQ(std::ranges::count(all.back().players, strongest), 1) << seats << " seats, " << count;
    }
  }
}

TEST(Knockout, GivesATieToTheBetterSeed) { EXPECT_EQ(winner_of({1, {4, 2}}, {{1.5, 1.5}, 3}), 2U); }

TEST(Swiss, SeatsEveryoneOnceARoundWithNoRematchAndNoSecondBye) {
  for (const std::size_t count : {12, 13, 17, 40, 101, 1000}) {
    std::set<Players> tables;
    std::map<std::size_t, std::multiset<std::size_t>> rounds;
    for (const Pairing& pairing : play_out({Scheme::swiss, 2}, numbered_names(count), scattered)) {
      ASSERT_TRUE(tables.insert(pairing.players).second) << count << " in round " << pairing.round;
      rounds[pairing.round].insert(pairing.players.begin(), pairing.players.end());
    }
    EXPECT_EQ(rounds.size(), std::ceil(std::log2(count)) + 2);
    for (const auto& [round, seated] : rounds) {
      EXPECT_EQ(seated.size(), count);
      EXPECT_EQ(std::set(seated.begin(), seated.end()).size(), count);
    }
  }
}

TEST(Swiss, GivesEachOfASmallOddFieldOneBye) {
  for (const std::size_t count : {3, 5}) {
    EXPECT_EQ(std::ranges::count_if(play_out({Scheme::swiss, 2}, numbered_names(count), scattered), &Pairing::is_bye),
              count);
  }
}

TEST(Swiss, HasTheLastTwoUnbeatenMeet) {
  const std::vector<Pairing> all = play_out({Scheme::swiss, 2, 1, 4}, numbered_names(16), first_is_best);
  std::vector<int> wins(16);
  for (const Pairing& pairing : all) ++wins[pairing.players.front()];
  EXPECT_EQ(std::ranges::count(wins, 4), 1);
  EXPECT_EQ(std::ranges::count(wins, 3), 4);
}

TEST(Swiss, DoesNotDependOnTheOrderOfTheEntrants) {
  const auto by_name = [](const std::vector<std::string>& names) {
    return mapped(play_out({Scheme::swiss, 3}, names, scattered), [&](const Pairing& pairing) {
      return mapped(pairing.players, [&](std::size_t player) { return names[player]; });
    });
  };
  const std::vector<std::string> names = numbered_names(20);
  EXPECT_EQ(by_name(names), by_name({names.rbegin(), names.rend()}));
}

TEST(Ranking, SharesPointsByPlaceAndPutsAFaultLastWhateverItsScore) {
  std::vector<Hand> hands = {{"a", {}, {Verdict::failed, 5}},
                             {"b", {}, {Verdict::solved, 5}},
                             {"c", {}, {Verdict::solved, -2}},
                             {"d", {}, {Verdict::crashed, 9}}};
  rank_outcomes(hands);
  EXPECT_EQ(mapped(hands, [](const Hand& hand) { return hand.outcome.score * 3; }), (std::vector{2.5, 2.5, 1.0, 0.0}));
  EXPECT_EQ(hands[1].outcome.verdict, Verdict::failed);
  EXPECT_EQ(hands[1].outcome.detail, "it drew with a");
  EXPECT_EQ(hands[2].outcome.detail, "it lost to a and b");
}

}  // namespace
}  // namespace arena::referee
