#pragma once

#include <set>

#include "referee/apps/grading/grades/coursework.hpp"
#include "referee/apps/grading/similarity/agreement.hpp"
#include "referee/apps/grading/similarity/authors.hpp"

namespace arena::referee::grading {

/// Who plays like whom.
struct Comparison {
  /// What the indices of a `Likeness` stand for.
  std::vector<std::string> players, instances;
  /// Of two submissions, and of a submission and a bundled agent. The likeliest are first.
  std::vector<Likeness> pairs, with_bundled;
  /// The starters and bundled agents that lack episodes.
  std::set<std::string> unplayed;
};

/// Reads the run folders under `out`. It first plays the starters and bundled agents there, until `should_stop`.
Comparison compare_play(const Coursework& coursework, const std::vector<Field>& fields,
                        const std::vector<Author>& authors, const std::filesystem::path& out,
                        const std::function<bool()>& should_stop);

}  // namespace arena::referee::grading
