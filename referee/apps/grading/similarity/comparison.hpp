#pragma once

#include <set>

#include "referee/apps/grading/grades/coursework.hpp"
#include "referee/apps/grading/similarity/agreement.hpp"
#include "referee/apps/grading/similarity/authors.hpp"

namespace arena::referee::grading {

/// Submissions that act alike on every instance.
struct IdenticalSet {
  std::vector<std::size_t> players;
  /// "the starter", or the bundled agent that does too; empty if none does.
  std::string known_as;
};

/// Who plays like whom.
struct Comparison {
  /// What the indices of a `Likeness` stand for.
  std::vector<std::string> players, instances;
  /// The names in the run folders of the first players, who are the submissions.
  std::vector<std::string> entrants;
  /// Of two submissions, and of a submission and a bundled agent. In the order of `Agreement::ranked`.
  std::vector<Likeness> pairs, with_bundled;
  /// Those of three or more, and those that play as a known agent.
  std::vector<IdenticalSet> sets;
  /// The starters and bundled agents that lack episodes.
  std::set<std::string> unplayed;
};

/// Reads the run folders under `out`. It first plays the starters and bundled agents there, until `should_stop`.
Comparison compare_play(const Coursework& coursework, const std::vector<Field>& fields,
                        const std::vector<Author>& authors, const std::filesystem::path& out,
                        const std::function<bool()>& should_stop);

}  // namespace arena::referee::grading
