#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <vector>

#include "referee/results/standings/ratings.hpp"

namespace arena::referee::simulated {

inline constexpr double kEloPerUnit = 400 / 2.302585092994046;

struct Format {
  const char* name = "";
  std::uint32_t entrants = 2;
  std::uint32_t instances = 1;
  std::uint32_t seats = 2;
  int rounds = 0;         ///< Of a Swiss, or of random tables if there are more than two seats. 0 is a round robin.
  double spread = 200;    ///< The standard deviation of the true ratings.
  double repeats = 0;     ///< The chance that a rotation has the luck of the one before.
  double first_move = 0;  ///< The chance that the seats alone decide an instance's games.
  double affinity = 0;    ///< The chance that an entrant's luck is the instance's, the same against every rival.
};

/// A tournament between entrants of known strength. Each finishes by its strength plus Gumbel noise, which gives any
/// two the odds of Bradley and Terry, whatever else shares that noise.
class Tournament {
 public:
  Tournament(const Format& format, std::uint64_t seed) : format_(format), random_(seed), points_(format.entrants) {
    for (std::uint32_t i = 0; i < format.entrants; ++i) {
      strengths_.push_back(format.spread / kEloPerUnit * std::sqrt(-2 * std::log(uniform())) *
                           std::cos(6.283185307179586 * uniform()));
    }
    for (std::uint32_t i = 0; i < format.entrants * format.instances; ++i) affinities_.push_back(gumbel());
    for (int round = 0; round < format.rounds; ++round) play_round();
    for (std::uint32_t one = 0; format.rounds == 0 && one < format.entrants; ++one) {
      for (std::uint32_t other = 0; other < one; ++other) play({one, other});
    }
  }

  /// The ratings that endless play would give: exact unless the first move counts, and then for two entrants.
  std::vector<double> true_ratings() const {
    std::vector<double> ratings = strengths_;
    if (format_.first_move > 0) {
      const double share = format_.first_move / 2 + (1 - format_.first_move) / (1 + std::exp(ratings[1] - ratings[0]));
      ratings = {std::log(share / (1 - share)), 0};
    }
    const double mean = std::reduce(ratings.begin(), ratings.end()) / format_.entrants;
    for (double& rating : ratings) rating = 1500 + kEloPerUnit * (rating - mean);
    return ratings;
  }

  std::vector<Bout> bouts;

 private:
  double uniform() { return (static_cast<double>(random_() >> 12) + 0.5) * 0x1p-52; }
  double gumbel() { return -std::log(-std::log(uniform())); }

  void play_round() {
    std::vector<std::pair<double, std::uint32_t>> waiting;
    waiting.reserve(format_.entrants);
    for (std::uint32_t i = 0; i < format_.entrants; ++i) {
      waiting.emplace_back((format_.seats == 2 ? points_[i] : 0) + uniform() / 4, i);
    }
    std::ranges::sort(waiting);
    while (waiting.size() >= format_.seats) {
      std::vector<std::uint32_t> table;
      while (table.size() < format_.seats) {
        auto next = waiting.end() - 1;
        while (format_.seats == 2 && !table.empty() && next != waiting.begin() &&
               !met_.insert(std::minmax(table[0], next->second)).second) {
          --next;
        }
        table.push_back(next->second);
        waiting.erase(next);
      }
      play(table);
    }
  }

  void play(const std::vector<std::uint32_t>& table) {
    for (std::uint32_t instance = 0; instance < format_.instances; ++instance) {
      const std::vector<std::vector<double>> rotations = finishes(table, instance);
      for (std::size_t one = 0; one < table.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
          const auto wins = static_cast<float>(
              std::ranges::count_if(rotations, [&](const auto& finish) { return finish[one] > finish[other]; }));
          const auto games = static_cast<float>(table.size());
          add({instance, table[one], table[other], wins, games});
          points_[table[one]] += wins;
          points_[table[other]] += games - wins;
        }
      }
    }
  }

  /// Two who share several tables have one bout on an instance.
  void add(Bout bout) {
    if (format_.seats == 2) return bouts.push_back(bout);
    if (bout.first > bout.second) bout = {bout.instance, bout.second, bout.first, bout.games - bout.points, bout.games};
    const auto [place, is_new] = places_.try_emplace({bout.instance, bout.first, bout.second}, bouts.size());
    if (is_new) return bouts.push_back(bout);
    bouts[place->second].points += bout.points;
    bouts[place->second].games += bout.games;
  }

  /// For each rotation, how well each at the table did.
  std::vector<std::vector<double>> finishes(const std::vector<std::uint32_t>& table, std::uint32_t instance) {
    const bool by_seat = uniform() < format_.first_move;
    std::vector<std::vector<double>> rotations;
    std::vector<double> finish(table.size());
    for (std::size_t rotation = 0; rotation < table.size(); ++rotation) {
      const bool repeated = rotation > 0 && uniform() < format_.repeats;
      for (std::size_t i = 0; i < table.size(); ++i) {
        const double luck =
            uniform() < format_.affinity ? affinities_[instance * format_.entrants + table[i]] : gumbel();
        if (!repeated) finish[i] = strengths_[table[i]] + luck;
        if (by_seat) finish[i] = static_cast<double>((i + rotation) % table.size());
      }
      rotations.push_back(finish);
    }
    return rotations;
  }

  Format format_;
  std::mt19937_64 random_;
  std::vector<double> strengths_;
  std::vector<double> affinities_;
  std::vector<double> points_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> met_;
  std::map<std::array<std::uint32_t, 3>, std::size_t> places_;
};

/// The shares of 95% intervals that hold the truth, over about `ratings` ratings.
inline double coverage(const Format& format, std::uint32_t ratings) {
  double held = 0;
  double all = 0;
  for (std::uint64_t seed = 0; all < ratings; ++seed) {
    const Tournament tournament(format, seed);
    const Ratings fitted(format.entrants, tournament.bouts);
    const std::vector<double> truth = tournament.true_ratings();
    for (std::size_t i = 0; i < truth.size(); ++i, ++all) {
      const Interval interval = fitted.of(i)->ci95;
      held += interval.low <= truth[i] && truth[i] <= interval.high ? 1 : 0;
    }
  }
  return held / all;
}

inline constexpr Format kFormats[] = {
    {.name = "2 on 10 instances", .instances = 10, .repeats = 0.5},
    {.name = "2 on 100, independent rotations", .instances = 100},
    {.name = "2 on 100, rotations alike", .instances = 100, .repeats = 1},
    {.name = "2 on 100, the first move decides 70%", .instances = 100, .repeats = 0.5, .first_move = 0.7},
    {.name = "round robin of 8 on 30, instances suit some",
     .entrants = 8,
     .instances = 30,
     .repeats = 0.5,
     .affinity = 0.7},
    {.name = "round robin of 8 on 5, instances suit some",
     .entrants = 8,
     .instances = 5,
     .repeats = 0.5,
     .affinity = 0.7},
    {.name = "round robin of 20 on 1", .entrants = 20, .repeats = 0.5},
    {.name = "Swiss of 100 on 1, 12 rounds", .entrants = 100, .rounds = 12, .repeats = 0.5},
    {.name = "Swiss of 100 on 2, 12 rounds", .entrants = 100, .instances = 2, .rounds = 12, .repeats = 0.5},
    {.name = "the same, with a spread of 50",
     .entrants = 100,
     .instances = 2,
     .rounds = 12,
     .spread = 50,
     .repeats = 0.5},
    {.name = "the same, with a spread of 500",
     .entrants = 100,
     .instances = 2,
     .rounds = 12,
     .spread = 500,
     .repeats = 0.5},
    {.name = "tables of 4, 8 on 20, 3 rounds", .entrants = 8, .instances = 20, .seats = 4, .rounds = 3, .repeats = 0.5},
    {.name = "tables of 4, 40 on 1, 12 rounds", .entrants = 40, .seats = 4, .rounds = 12, .repeats = 0.5},
};

/// The textbook fit, without a prior: Zermelo's iteration, which is a minorise-maximise algorithm.
inline std::vector<double> zermelo(std::size_t entrants, const std::vector<Bout>& bouts, int passes) {
  std::vector<double> worth(entrants, 1);
  for (int pass = 0; pass < passes; ++pass) {
    std::vector<double> points(entrants);
    std::vector<double> exposure(entrants);
    for (const Bout& bout : bouts) {
      points[bout.first] += bout.points;
      points[bout.second] += bout.games - bout.points;
      for (const auto side : {bout.first, bout.second})
        exposure[side] += bout.games / (worth[bout.first] + worth[bout.second]);
    }
    for (std::size_t i = 0; i < entrants; ++i) worth[i] = points[i] / exposure[i];
  }
  for (double& value : worth) value = kEloPerUnit * std::log(value);
  const double mean = std::reduce(worth.begin(), worth.end()) / static_cast<double>(entrants);
  for (double& value : worth) value += 1500 - mean;
  return worth;
}

}  // namespace arena::referee::simulated
