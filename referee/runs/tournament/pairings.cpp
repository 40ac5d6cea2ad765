#include "referee/runs/tournament/pairings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>

#include "arena/core/errors.hpp"
#include "arena/core/hash.hpp"
#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

using Players = std::vector<std::size_t>;

Players first_players(std::size_t count) {
  Players players(count);
  std::iota(players.begin(), players.end(), 0);
  return players;
}

std::size_t swiss_rounds(const PairingPlan& plan, std::size_t entrants) {
  if (plan.rounds > 0) return plan.rounds;
  // Enough to leave one unbeaten and to sort those behind it, but not so many that rivals must meet again.
  const std::size_t byes = plan.seats == 2 ? entrants % 2 : 0;
  return std::min<std::size_t>(std::bit_width(entrants - 1) + 2, (entrants - 1) / (plan.seats - 1) + byes);
}

std::vector<Players> every_table(std::size_t entrants, std::size_t seats) {
  std::vector<Players> tables;
  for (Players table = first_players(seats);;) {
    tables.push_back(table);
    std::size_t seat = seats;
    while (seat > 0 && table[seat - 1] == entrants - seats + seat - 1) --seat;
    if (seat == 0) return tables;
    std::iota(table.begin() + static_cast<std::ptrdiff_t>(seat) - 1, table.end(), table[seat - 1] + 1);
  }
}

std::vector<Players> gauntlet_tables(const PairingPlan& plan, std::size_t entrants) {
  std::vector<Players> tables;
  for (std::size_t guest = plan.hosts; guest < entrants; ++guest) {
    for (std::size_t host = 0; host < plan.hosts; ++host) tables.emplace_back(plan.seats, host).front() = guest;
  }
  return tables;
}

/// Sums of thirds and sevenths that are equal may differ in their last bits.
double rounded_points(double points) { return std::round(points * 1e9) / 1e9; }

class Swiss {
 public:
  Swiss(const std::vector<std::string>& names, std::span<const Pairing> earlier, std::span<const PairingScore> scores)
      : order_(first_players(names.size())), byes_(names.size()), met_(names.size()) {
    std::vector<double> points(names.size());
    for (std::size_t index = 0; index < earlier.size(); ++index) {
      const Players& players = earlier[index].players;
      const PairingScore& score = scores[index];
      for (std::size_t place = 0; place < players.size(); ++place) {
        points[players[place]] += score.matches == 0 ? 0.5 : score.points[place] / static_cast<double>(score.matches);
        met_[players[place]].insert(players.begin(), players.end());
      }
      if (earlier[index].is_bye()) ++byes_[players.front()];
    }
    const auto lots = mapped(names, [](const std::string& name) { return hash_of({"lot", name}); });
    std::ranges::sort(order_, {},
                      [&](std::size_t player) { return std::pair(-rounded_points(points[player]), lots[player]); });
  }

  std::vector<Players> tables(std::size_t seats) && {
    std::vector<Players> byes;
    while (order_.size() % seats != 0) {
      const auto lowest = std::min_element(order_.rbegin(), order_.rend(),
                                           [&](std::size_t a, std::size_t b) { return byes_[a] < byes_[b]; });
      byes.push_back({*lowest});
      order_.erase(std::next(lowest).base());
    }
    std::vector<Players> tables;
    while (!order_.empty()) {
      Players& table = tables.emplace_back();
      while (table.size() < seats) {
        const auto stranger =
            std::ranges::find_if(order_, [&](std::size_t player) { return is_new_to(table, player); });
        const auto taken = stranger == order_.end() ? order_.begin() : stranger;
        table.push_back(*taken);
        order_.erase(taken);
      }
    }
    for (std::size_t index = 0; index < tables.size(); ++index) part_acquaintances(tables, index);
    tables.insert(tables.end(), byes.begin(), byes.end());
    return tables;
  }

 private:
  bool is_new_to(const Players& table, std::size_t player) const {
    return std::ranges::none_of(table,
                                [&](std::size_t other) { return other != player && met_[player].contains(other); });
  }

  /// The last tables get whoever is left. One who has met a rival there changes places with the nearest above who can.
  void part_acquaintances(std::vector<Players>& tables, std::size_t index) const {
    for (std::size_t& player : tables[index]) {
      for (std::size_t above = index; above-- > 0 && !is_new_to(tables[index], player);) {
        for (std::size_t& other : tables[above]) {
          std::swap(player, other);
          if (is_new_to(tables[index], player) && is_new_to(tables[above], other)) break;
          std::swap(player, other);
        }
      }
    }
  }

  Players order_;
  std::vector<std::size_t> byes_;
  std::vector<std::set<std::size_t>> met_;
};

/// How many a round of a knockout leaves: the greatest power of `seats` that is less than `alive`.
std::size_t survivors_of(std::size_t alive, std::size_t seats) {
  std::size_t survivors = 1;
  while (survivors * seats < alive) survivors *= seats;
  return survivors;
}

/// By seed. A winner takes the best seed of its table, which makes the usual fixed bracket.
Players alive_after(std::span<const Pairing> round, std::span<const PairingScore> scores, std::size_t seats) {
  Players alive;
  std::vector<std::pair<double, std::size_t>> beaten;
  for (std::size_t index = 0; index < round.size(); ++index) {
    const Players& players = round[index].players;
    alive.push_back(winner_of(round[index], scores[index]));
    for (std::size_t place = 0; place < players.size(); ++place) {
      if (players[place] != alive.back())
        beaten.emplace_back(-rounded_points(scores[index].points[place]), players[place]);
    }
  }
  // With more than two seats, the winners alone may not fill the next round's tables.
  std::ranges::sort(beaten);
  const std::size_t survivors = survivors_of(alive.size() + beaten.size(), seats);
  for (auto lucky = beaten.begin(); alive.size() < survivors; ++lucky) alive.push_back(lucky->second);
  return alive;
}

/// The best seeds have any byes, and the rest are dealt to the tables back and forth.
std::vector<Players> knockout_tables(const Players& alive, std::size_t seats) {
  if (alive.size() == 1) return {};
  const std::size_t to_go = alive.size() - survivors_of(alive.size(), seats);
  const std::size_t count = std::min((to_go + seats - 2) / (seats - 1), alive.size() / seats);
  const std::size_t byes = alive.size() - count * seats;
  std::vector<Players> tables(byes + count);
  for (std::size_t seed = 0; seed < alive.size(); ++seed) {
    const std::size_t dealt = seed - std::min(seed, byes);
    const std::size_t table = dealt / count % 2 == 0 ? dealt % count : count - 1 - dealt % count;
    tables[seed < byes ? seed : byes + table].push_back(alive[seed]);
  }
  return tables;
}

std::vector<Players> next_tables(const PairingPlan& plan, const std::vector<std::string>& names,
                                 std::span<const Pairing> earlier, std::span<const PairingScore> scores) {
  if (plan.scheme == Scheme::round_robin) return every_table(names.size(), plan.seats);
  if (plan.scheme == Scheme::gauntlet) return gauntlet_tables(plan, names.size());
  if (plan.scheme == Scheme::swiss) return Swiss(names, earlier, scores).tables(plan.seats);
  if (earlier.empty()) return knockout_tables(first_players(names.size()), plan.seats);
  const std::size_t count = std::ranges::count(earlier, earlier.back().round, &Pairing::round);
  return knockout_tables(alive_after(earlier.last(count), scores.last(count), plan.seats), plan.seats);
}

}  // namespace

void check_plan(const PairingPlan& plan, std::size_t entrants) {
  constexpr double most_hands = 2'000'000;
  const std::size_t fewest = plan.scheme == Scheme::gauntlet ? plan.hosts + 1 : plan.seats;
  if (entrants < fewest) {
    throw InputError(fmt::format("this needs at least {}; an agent can enter again under another NAME=",
                                 counted(fewest, "entrant")));
  }
  auto hands = static_cast<double>(plan.seats * plan.seats);
  for (std::size_t seat = 0; seat < plan.seats; ++seat)
    hands *= static_cast<double>(entrants - seat) / static_cast<double>(seat + 1);
  if (plan.scheme == Scheme::round_robin && hands > most_hands) {
    throw InputError(fmt::format("a round robin of {} would be {:.3g} matches on each instance; use --pairing swiss",
                                 counted(entrants, "entrant"), hands / static_cast<double>(plan.seats)));
  }
}

bool is_last_round(const PairingPlan& plan, std::size_t entrants, std::span<const Pairing> round) {
  if (plan.scheme == Scheme::swiss) return round.back().round >= swiss_rounds(plan, entrants);
  return plan.scheme != Scheme::knockout || round.size() == 1;
}

std::vector<Pairing> next_round(const PairingPlan& plan, const std::vector<std::string>& names,
                                std::span<const Pairing> earlier, std::span<const PairingScore> scores) {
  const std::size_t last = earlier.empty() ? 0 : earlier.back().round;
  if (last > 0 && is_last_round(plan, names.size(), earlier.last(std::ranges::count(earlier, last, &Pairing::round))))
    return {};
  std::vector<Pairing> round;
  for (Players& table : next_tables(plan, names, earlier, scores)) {
    // Rotations keep who sits after whom, so that must not depend on how they came to the table.
    std::ranges::sort(table, {}, [&](std::size_t player) -> const std::string& { return names[player]; });
    round.push_back({last + 1, std::move(table)});
  }
  return round;
}

std::size_t winner_of(const Pairing& pairing, const PairingScore& score) {
  if (pairing.is_bye()) return pairing.players.front();
  const auto demerit = [&](std::size_t place) {
    return std::pair(-rounded_points(score.points[place]), pairing.players[place]);
  };
  return pairing.players[std::ranges::min(first_players(pairing.players.size()), {}, demerit)];
}

}  // namespace arena::referee
