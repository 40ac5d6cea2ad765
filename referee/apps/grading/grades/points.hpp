#pragma once

#include "referee/apps/grading/grades/results.hpp"

namespace arena::referee::grading {

struct Earned {
  double points = 0;
  /// How they came about, in a student's words. It tells of the instances, so a hidden part's is never shown.
  std::string reason;
};

/// An instance that was not played earns nothing.
Earned apply_rule(const Part& part, const Tally& tally, std::size_t instances);

}  // namespace arena::referee::grading
