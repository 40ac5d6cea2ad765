#include "tests/minesweeper_agents/comparison/joint_play.hpp"

#include <ctime>
#include <numeric>

#include "tests/minesweeper_agents/comparison/observer.hpp"

namespace arena::strategy {
namespace {

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

Champion::Decision timed_decision(Player& player, Knowledge& knowledge, Result& result) {
  const double start = thread_seconds();
  Champion::Decision decision = player.decide(knowledge);
  result.guessing_seconds += thread_seconds() - start;
  return decision;
}

/// Candidates that have made the same guesses so far.
struct Party {
  Table table;
  std::vector<int> members;
  double luck = 0;
};

}  // namespace

std::vector<Result> play_out(const Table& table, std::span<const Candidate> candidates) {
  std::vector<Player> players(candidates.begin(), candidates.end());
  std::vector<Result> results(candidates.size());
  Observer observer(candidates.front());
  std::vector<Party> parties{{table, std::vector<int>(candidates.size())}};
  std::iota(parties[0].members.begin(), parties[0].members.end(), 0);
  while (!parties.empty()) {
    Party party = std::move(parties.back());
    parties.pop_back();
    if (!party.table.play_until_stuck(observer)) {
      for (const int member : party.members) {
        results[member].won = party.table.field().won();
        results[member].score = (results[member].won ? 1 : 0) - party.luck;
      }
      continue;
    }
    std::vector<int> guesses;
    std::map<int, std::vector<int>> backers;
    for (const int member : party.members) {
      const Champion::Decision decision = timed_decision(players[member], party.table.knowledge(), results[member]);
      guesses.push_back(decision.cell);
      backers[decision.cell].push_back(member);
      if (party.members.front() == 0 && decision.cell != guesses.front()) ++results[member].departures;
    }
    observer.consider(party.table.knowledge(), guesses);
    for (auto& [cell, members] : backers) {
      parties.push_back({party.table, std::move(members), party.luck + observer.luck(party.table, cell)});
      parties.back().table.reveal(cell);
    }
  }
  return results;
}

std::vector<Result> play_judged(Table table, std::span<const Candidate> candidates, const Candidate& judge) {
  std::vector<Player> players(candidates.begin(), candidates.end());
  std::vector<Result> results(candidates.size());
  Observer observer(judge);
  std::vector<int> guesses(candidates.size());
  while (table.play_until_stuck(observer)) {
    for (std::size_t index = 0; index < players.size(); ++index) {
      guesses[index] = timed_decision(players[index], table.knowledge(), results[index]).cell;
    }
    observer.consider(table.knowledge(), guesses);
    for (std::size_t index = 0; index < players.size(); ++index) {
      results[index].score += observer.advantage(table.knowledge(), guesses[index], guesses.front());
      results[index].departures += guesses[index] != guesses.front() ? 1 : 0;
    }
    table.reveal(guesses.front());
  }
  results.front().won = table.field().won();
  return results;
}

}  // namespace arena::strategy
