#pragma once

#include <map>

#include "referee/apps/grading/output/earlier.hpp"
#include "referee/apps/grading/output/given_grades.hpp"
#include "referee/apps/grading/output/gradebook.hpp"

namespace arena::referee::grading {

/// The grade column as it will be imported, whoever put each grade there. A cell that is no number is left out.
using EnteredGrades = std::map<const RosterEntry*, double>;

struct FilledGradebook {
  std::string bytes;
  EnteredGrades entered;
  /// For stderr: each grade of the roster that was replaced, kept against Arena's, or taken out.
  std::string report;
};

/// The sheet with every grade that is certain, and none of Arena's that is not. A grade that somebody else put there
/// stays, unless the assignment's options say otherwise. `given` is brought up to date.
FilledGradebook fill_gradebook(const Gradebook& gradebook, const Assignment& assignment,
                               const std::vector<Grade>& grades, const EarlierGrades& earlier, GivenGrades& given);

}  // namespace arena::referee::grading
