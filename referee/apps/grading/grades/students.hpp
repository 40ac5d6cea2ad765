#pragma once

#include <optional>
#include <string>
#include <vector>

#include "referee/apps/grading/assignment/assignment.hpp"
#include "referee/apps/grading/downloads/download.hpp"
#include "referee/base/sheets/roster.hpp"

namespace arena::referee::grading {

/// One row of `grades.csv`: somebody on the roster, somebody who handed something in, or both.
struct Student {
  enum class Match { matched, missing, unmatched, ambiguous };

  /// Unique.
  std::string name;
  Person person;
  Match match = Match::matched;
  /// These point into the download and the roster; either may be null.
  const Handin* handin = nullptr;
  const RosterEntry* entry = nullptr;
  /// The instructor's sheet says so.
  bool excused = false;

  std::optional<Moment> submitted;
  bool marked_late = false;
  std::optional<Moment> due;
  bool extended = false;

  /// For the instructor: what is wrong with the match.
  std::string remark;
};

/// Excel drops them from ids that look like numbers.
std::string without_leading_zeros(const std::string& id);

/// Accounts for every hand-in and every roster entry, and guesses nothing. `roster` may be null.
std::vector<Student> find_students(const Assignment& assignment, const Download& download, const Roster* roster);

}  // namespace arena::referee::grading
