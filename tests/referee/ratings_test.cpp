#include "referee/results/standings/ratings.hpp"

#include <gtest/gtest.h>

#include "tests/referee/simulated_matches.hpp"

namespace arena::referee {
namespace {

/// Adds `count` bouts of two games, each on a new instance.
void add_bouts(std::vector<Bout>& bouts, int count, float points, std::uint32_t first = 0, std::uint32_t second = 1) {
  for (int i = 0; i < count; ++i) bouts.push_back({static_cast<std::uint32_t>(bouts.size()), first, second, points, 2});
}

Ratings duel(int won, int split, int lost) {
  std::vector<Bout> bouts;
  add_bouts(bouts, won, 2);
  add_bouts(bouts, split, 1);
  add_bouts(bouts, lost, 0);
  return {2, bouts};
}

double elo_lead(double share) { return 400 * std::log10(share / (1 - share)); }

TEST(Ratings, ThreeWinsInFourAre191Points) {
  const Ratings ratings = duel(750, 0, 250);
  EXPECT_NEAR(ratings.of(0)->elo, 1500 + elo_lead(0.75) / 2, 0.1);
  EXPECT_NEAR(ratings.of(1)->elo, 1500 - elo_lead(0.75) / 2, 0.1);
}

TEST(Ratings, RotationsThatEndAlikeAreOneSample) {
  const Interval share = wilson_interval(750, 1000);
  const Interval interval = duel(750, 0, 250).of(0)->ci95;
  EXPECT_NEAR(interval.low, 1500 + elo_lead(share.low) / 2, 0.2);
  EXPECT_NEAR(interval.high, 1500 + elo_lead(share.high) / 2, 0.2);
}

TEST(Ratings, RotationsThatCancelNarrowTheInterval) {
  // With 45 instances won and 5 lost, the share has a mean of 0.52 and a variance of 0.05 / 4 - 0.02^2.
  const double error = 1.96 * std::sqrt((0.05 / 4 - 0.02 * 0.02) / 1000);
  const Ratings ratings = duel(45, 950, 5);
  EXPECT_NEAR(ratings.of(0)->ci95.low, 1500 + elo_lead(0.52 - error) / 2, 0.15);
  EXPECT_TRUE(ratings.tells_apart(0, 1));
  EXPECT_FALSE(duel(520, 0, 480).tells_apart(0, 1));
}

TEST(Ratings, AgreeWithZermelosIterationWhenGamesOutweighThePrior) {
  const simulated::Tournament swiss({.entrants = 12, .instances = 500, .rounds = 5}, 3);
  const Ratings ratings(12, swiss.bouts);
  const std::vector<double> expected = simulated::zermelo(12, swiss.bouts, 400);
  for (std::size_t i = 0; i < 12; ++i) EXPECT_NEAR(ratings.of(i)->elo, expected[i], 1);
}

TEST(Ratings, PointsAboveExpectationBalanceThePriorOf500Elo) {
  const simulated::Tournament swiss({.entrants = 60, .rounds = 6, .spread = 900}, 4);
  const Ratings ratings(60, swiss.bouts);
  std::vector<double> surplus(60);
  for (const Bout& bout : swiss.bouts) {
    const double lead = ratings.of(bout.first)->elo - ratings.of(bout.second)->elo;
    const double points = bout.points - bout.games / (1 + std::pow(10, -lead / 400));
    surplus[bout.first] += points;
    surplus[bout.second] -= points;
  }
  for (std::size_t i = 0; i < 60; ++i) {
    EXPECT_NEAR(surplus[i], (ratings.of(i)->elo - 1500) * simulated::kEloPerUnit / (500 * 500), 1e-9);
  }
}

TEST(Ratings, BoutsOfManyTablesAreNotShrunkToTheMean) {
  const simulated::Tournament tables({.entrants = 10, .instances = 3, .seats = 8, .rounds = 45}, 7);
  const Ratings ratings(10, tables.bouts);
  const std::vector<double> expected = simulated::zermelo(10, tables.bouts, 400);
  for (std::size_t i = 0; i < 10; ++i) {
    const Rating rating = *ratings.of(i);
    EXPECT_NEAR(rating.elo, expected[i], 20);
    EXPECT_LT(rating.ci95.high - rating.ci95.low, 300);
  }
}

TEST(Ratings, ASweepIsFiniteAndMoreOpenAboveThanBelow) {
  for (const int instances : {1, 10, 1000, 100000}) {
    const Rating winner = *duel(instances, 0, 0).of(0);
    EXPECT_GT(winner.elo, 1600);
    EXPECT_LT(winner.ci95.high, 4000);
    EXPECT_GT(winner.elo - winner.ci95.low, 100);
    EXPECT_GT(winner.ci95.high - winner.elo, winner.elo - winner.ci95.low);
  }
}

TEST(Ratings, AShortSweepProvesNothingAndALongerOneDoes) {
  EXPECT_FALSE(duel(2, 0, 0).tells_apart(0, 1));
  EXPECT_TRUE(duel(6, 0, 0).tells_apart(0, 1));
  EXPECT_TRUE(duel(1000, 0, 0).tells_apart(1, 0));
}

TEST(Ratings, AllDrawsLeaveRoomForTheRuleOfThree) {
  const Rating rating = *duel(0, 100, 0).of(0);
  EXPECT_DOUBLE_EQ(rating.elo, 1500);
  EXPECT_NEAR(rating.ci95.high, 1500 + elo_lead(0.5 + 0.03 / 2) / 2, 1);
  EXPECT_FALSE(duel(0, 100, 0).tells_apart(0, 1));
}

TEST(Ratings, GroupsThatNeverMetAreEachCentredAndNotToldApart) {
  std::vector<Bout> bouts;
  add_bouts(bouts, 300, 1.5, 0, 1);
  add_bouts(bouts, 300, 1, 3, 4);
  const Ratings ratings(5, bouts);
  EXPECT_NEAR(ratings.of(0)->elo + ratings.of(1)->elo, 3000, 1e-6);
  EXPECT_NEAR(ratings.of(3)->elo, 1500, 1e-6);
  EXPECT_TRUE(ratings.tells_apart(0, 1));
  EXPECT_FALSE(ratings.tells_apart(0, 3));
  EXPECT_FALSE(ratings.of(2));
  EXPECT_FALSE(ratings.tells_apart(0, 2));
}

TEST(Ratings, NobodyIsRatedWithoutARival) {
  EXPECT_FALSE(Ratings(1, {}).of(0));
  EXPECT_FALSE(Ratings(2, {{0, 0, 0, 1, 2}, {0, 0, 1, 0, 0}}).of(0));
}

TEST(Ratings, AnImpossibleBoutIsRefused) {
  EXPECT_THROW(Ratings(2, {{0, 0, 2, 1, 2}}), std::invalid_argument);
  EXPECT_THROW(Ratings(2, {{0, 0, 1, 3, 2}}), std::invalid_argument);
}

TEST(Ratings, NeitherTheOrderOfBoutsNorOfTheirSidesChangesABit) {
  const std::vector<Bout> bouts = simulated::Tournament({.entrants = 20, .instances = 3, .rounds = 4}, 5).bouts;
  std::vector<Bout> turned(bouts.rbegin(), bouts.rend());
  for (Bout& bout : turned) bout = {bout.instance, bout.second, bout.first, bout.games - bout.points, bout.games};
  const Ratings one(20, bouts);
  const Ratings other(20, turned);
  for (std::size_t i = 0; i < 20; ++i) {
    EXPECT_EQ(one.of(i)->elo, other.of(i)->elo);
    EXPECT_EQ(one.of(i)->ci95.low, other.of(i)->ci95.low);
  }
}

TEST(Ratings, EqualPointsInARoundRobinAreEqualRatings) {
  const simulated::Tournament all({.entrants = 30}, 6);
  const Ratings ratings(30, all.bouts);
  std::vector<float> points(30);
  for (const Bout& bout : all.bouts) {
    points[bout.first] += bout.points;
    points[bout.second] += bout.games - bout.points;
  }
  int ties = 0;
  for (const Bout& bout : all.bouts) {
    if (points[bout.first] != points[bout.second]) continue;
    ++ties;
    EXPECT_NEAR(ratings.of(bout.first)->elo, ratings.of(bout.second)->elo, 1e-7);
  }
  EXPECT_GT(ties, 0);
}

TEST(Ratings, IntervalsHoldTheTrueRatingAbout95TimesIn100) {
  Sample all;
  for (const simulated::Format& format : simulated::kFormats) {
    const double held = simulated::coverage(format, 2000);
    EXPECT_GT(held, 0.9) << format.name;
    EXPECT_LT(held, 0.98) << format.name;
    all.add(held);
  }
  EXPECT_NEAR(all.mean(), 0.95, 0.015);
}

TEST(Ratings, EqualsAreToldApartAbout5TimesIn100) {
  int told = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    const simulated::Tournament equals({.entrants = 4, .instances = 40, .spread = 0, .repeats = 0.5, .affinity = 0.5},
                                       seed);
    told += Ratings(4, equals.bouts).tells_apart(0, 1) ? 1 : 0;
  }
  EXPECT_NEAR(told, 50, 20);
}

}  // namespace
}  // namespace arena::referee
