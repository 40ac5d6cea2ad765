#pragma once

#include <unordered_map>
#include <vector>

#include "referee/apps/grading/similarity/marks.hpp"

namespace arena::referee::grading {

/// One whose episodes are compared.
struct Player {
  enum class Role { submission, starter, bundled };

  Role role = Role::submission;
  /// Submissions of one team count as one.
  std::size_t team = 0;
};

/// Two players, by their indices. The first is a submission, and the second a later one or a bundled agent.
struct Likeness {
  std::size_t first = 0, second = 0;
  /// From 0 to 1: the share of their rare play that they have in common, and more if few play as both do throughout.
  double similarity = 0;
  /// The instances on which they have rare play in common, and those on which all their actions are the same.
  std::size_t rare = 0, identical = 0;
  /// The instances on which both did something.
  std::size_t compared = 0;
  /// Where they agree the most, counted in calls of `Agreement::add`.
  std::size_t example = 0;
  bool one_team = false;

  bool is_exact() const { return compared > 0 && identical == compared; }
};

/// Sums up who agrees with whom where few do. Only the few holders of a rare mark are ever paired, so time and memory
/// are linear in the class.
class Agreement {
 public:
  explicit Agreement(std::vector<Player> players);

  /// One instance: a trace for each player, or null.
  void add(const std::vector<const Trace*>& traces);

  /// Those at least this alike, and each submission that plays exactly as a bundled agent. The likeliest are first,
  /// but team mates come after all others.
  std::vector<Likeness> ranked(double least) const;

  /// The players who act alike on every instance, in sets of two or more.
  std::vector<std::vector<std::size_t>> identical_sets() const;

 private:
  struct Holders;
  struct Rarity;
  struct Shared {
    double share = 0, best_share = 0;
    std::size_t rare = 0, example = 0;
  };
  using Shares = std::unordered_map<std::size_t, double>;

  std::unordered_map<Mark, Holders> holders_of(const std::vector<const Trace*>& traces) const;
  void share_out(const Holders& holders, const std::vector<Rarity>& own, const std::vector<Rarity>& all,
                 Shares& shares) const;
  double common_share(std::size_t first, std::size_t second, const Shared& shared) const;
  /// For each player, the number of teams that play as they do on every instance.
  std::vector<std::size_t> crowds() const;
  Likeness likeness(std::size_t first, std::size_t second, const Shared& shared,
                    const std::vector<std::size_t>& crowds) const;
  std::size_t key(std::size_t first, std::size_t second) const { return first * players_.size() + second; }

  std::vector<Player> players_;
  /// For each player, the instances with rare play: that of no bundled agent, and any.
  std::vector<double> own_instances_, rare_instances_;
  /// For each player and instance, `Trace::whole`, or 0 without marks.
  std::vector<std::vector<Mark>> wholes_;
  std::unordered_map<std::size_t, Shared> pairs_;
  std::size_t instances_ = 0;
};

}  // namespace arena::referee::grading
