#include "referee/apps/grading/similarity/agreement.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

namespace arena::referee::grading {
namespace {

constexpr std::size_t largest_few = 8;
/// Each side is taken to have this many more instances on which they differ, so that one coincidence is not enough.
constexpr double benefit_of_doubt = 1;
/// Strangers with a like method often agree in part, and seldom throughout. So this much of the similarity is for
/// playing alike on every instance, which can be rare though the play on each is not.
constexpr double share_for_throughout = 1.0 / 3;

/// What more teams than this do is the textbook's answer, or the only one.
std::size_t few_among(std::size_t teams) {
  return std::min(std::clamp<std::size_t>(teams / 12, 4, largest_few), (teams + 1) / 2);
}

double weight_among(std::size_t teams) { return 1 / std::sqrt(std::max<std::size_t>(teams, 2) - 1); }

}  // namespace

struct Agreement::Holders {
  /// These two stop growing once they are more than a few.
  std::vector<std::size_t> submissions;
  std::size_t teams = 0;
  std::vector<std::size_t> bundled;
  bool starter = false;
  /// 0 unless the mark is rare.
  double weight = 0;
};

/// The rare marks of one episode. Together they are worth as much as the rarest, however long the episode is.
struct Agreement::Rarity {
  double sum = 0, rarest = 0;

  void add(double weight) {
    sum += weight;
    rarest = std::max(rarest, weight);
  }
  double share(double weight) const { return weight / sum * rarest; }
};

Agreement::Agreement(std::vector<Player> players)
    : players_(std::move(players)),
      own_instances_(players_.size()),
      rare_instances_(players_.size()),
      wholes_(players_.size()) {}

std::unordered_map<Mark, Agreement::Holders> Agreement::holders_of(const std::vector<const Trace*>& traces) const {
  std::unordered_map<Mark, Holders> all;
  std::set<std::size_t> teams;
  for (std::size_t index = 0; index < traces.size(); ++index) {
    if (traces[index] == nullptr || traces[index]->marks.empty()) continue;
    const Player& player = players_[index];
    const auto is_team_mate = [&](std::size_t other) { return players_[other].team == player.team; };
    if (player.role == Player::Role::submission) teams.insert(player.team);
    for (const Mark mark : traces[index]->marks) {
      Holders& holders = all[mark];
      holders.starter |= player.role == Player::Role::starter;
      if (player.role == Player::Role::bundled) holders.bundled.push_back(index);
      if (player.role != Player::Role::submission || holders.teams > largest_few) continue;
      if (std::ranges::none_of(holders.submissions, is_team_mate)) ++holders.teams;
      holders.submissions.push_back(index);
    }
  }
  const std::size_t few = few_among(teams.size());
  std::erase_if(all, [&](const auto& mark) { return mark.second.starter || mark.second.teams > few; });
  for (auto& [mark, holders] : all) holders.weight = weight_among(holders.teams);
  return all;
}

void Agreement::share_out(const Holders& holders, const std::vector<Rarity>& own, const std::vector<Rarity>& all,
                          Shares& shares) const {
  for (const std::size_t first : holders.submissions) {
    for (const std::size_t agent : holders.bundled) shares[key(first, agent)] += all[first].share(holders.weight);
    // What both could have from a bundled agent says nothing about the two.
    if (!holders.bundled.empty()) continue;
    for (const std::size_t second : holders.submissions) {
      if (second <= first) continue;
      shares[key(first, second)] += (own[first].share(holders.weight) + own[second].share(holders.weight)) / 2;
    }
  }
}

void Agreement::add(const std::vector<const Trace*>& traces) {
  const std::unordered_map<Mark, Holders> rare = holders_of(traces);
  std::vector<Rarity> own(players_.size()), all(players_.size());
  for (const auto& [mark, holders] : rare) {
    for (const std::size_t index : holders.submissions) {
      all[index].add(holders.weight);
      if (holders.bundled.empty()) own[index].add(holders.weight);
    }
  }
  for (std::size_t index = 0; index < players_.size(); ++index) {
    own_instances_[index] += own[index].sum > 0 ? 1 : 0;
    rare_instances_[index] += all[index].sum > 0 ? 1 : 0;
    wholes_[index].push_back(traces[index] == nullptr || traces[index]->marks.empty() ? 0 : traces[index]->whole);
  }

  Shares shares;
  for (const auto& [mark, holders] : rare) share_out(holders, own, all, shares);
  for (const auto& [pair, share] : shares) {
    Shared& shared = pairs_[pair];
    shared.share += share;
    ++shared.rare;
    // Beyond rounding, so that the first of equals is the example.
    if (share < shared.best_share + 1e-9) continue;
    shared.best_share = share;
    shared.example = instances_;
  }
  ++instances_;
}

double Agreement::common_share(std::size_t first, std::size_t second, const Shared& shared) const {
  const double instances = players_[second].role == Player::Role::bundled
                               ? rare_instances_[first]
                               : (own_instances_[first] + own_instances_[second]) / 2;
  return shared.share / (instances + benefit_of_doubt);
}

std::vector<std::vector<std::size_t>> Agreement::identical_sets() const {
  std::map<std::vector<Mark>, std::vector<std::size_t>> by_play;
  for (std::size_t index = 0; index < players_.size(); ++index) by_play[wholes_[index]].push_back(index);
  by_play.erase(std::vector<Mark>(instances_));
  std::vector<std::vector<std::size_t>> sets;
  for (auto& [play, set] : by_play) {
    if (set.size() > 1) sets.push_back(std::move(set));
  }
  std::ranges::sort(sets);
  return sets;
}

std::vector<std::size_t> Agreement::crowds() const {
  std::vector<std::size_t> sizes(players_.size(), 1);
  for (const std::vector<std::size_t>& set : identical_sets()) {
    std::set<std::size_t> teams;
    for (const std::size_t index : set) {
      if (players_[index].role == Player::Role::submission) teams.insert(players_[index].team);
    }
    for (const std::size_t index : set) sizes[index] = teams.size();
  }
  return sizes;
}

Likeness Agreement::likeness(std::size_t first, std::size_t second, const Shared& shared,
                             const std::vector<std::size_t>& crowds) const {
  Likeness pair{.first = first, .second = second, .rare = shared.rare, .example = shared.example};
  pair.one_team = players_[second].role == Player::Role::submission && players_[first].team == players_[second].team;
  for (std::size_t instance = 0; instance < instances_; ++instance) {
    const Mark one = wholes_[first][instance], other = wholes_[second][instance];
    pair.compared += one != 0 && other != 0 ? 1 : 0;
    pair.identical += one != 0 && one == other ? 1 : 0;
  }
  double similarity = (1 - share_for_throughout) * common_share(first, second, shared);
  if (pair.is_exact() && pair.rare > 0) {
    const auto compared = static_cast<double>(pair.compared);
    similarity += share_for_throughout * weight_among(std::max(crowds[first], crowds[second])) * compared /
                  (compared + benefit_of_doubt);
  }
  pair.similarity = std::round(1000 * similarity) / 1000;
  return pair;
}

std::vector<Likeness> Agreement::ranked(double least) const {
  const std::vector<std::size_t> sizes = crowds();
  std::vector<Likeness> found;
  for (const auto& [pair, shared] : pairs_) {
    const std::size_t first = pair / players_.size(), second = pair % players_.size();
    if (players_[second].role != Player::Role::submission) continue;
    if (const Likeness one = likeness(first, second, shared, sizes); one.similarity >= least) found.push_back(one);
  }
  for (std::size_t agent = 0; agent < players_.size(); ++agent) {
    for (std::size_t index = 0; players_[agent].role == Player::Role::bundled && index < players_.size(); ++index) {
      if (players_[index].role != Player::Role::submission) continue;
      const auto shared = pairs_.find(key(index, agent));
      found.push_back(likeness(index, agent, shared == pairs_.end() ? Shared{} : shared->second, sizes));
    }
  }
  std::erase_if(found, [&](const Likeness& pair) { return pair.similarity < least && !pair.is_exact(); });
  std::ranges::sort(found, {}, [](const Likeness& pair) {
    return std::tuple(pair.one_team, -pair.similarity, pair.first, pair.second);
  });
  return found;
}

}  // namespace arena::referee::grading
