#pragma once

#include <optional>
#include <string>
#include <vector>

#include "referee/apps/grading/assignment/assignment.hpp"
#include "referee/apps/grading/downloads/download.hpp"
#include "referee/apps/grading/grades/extra.hpp"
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
  /// Only its day is known, and `submitted` is that day's last second.
  bool day_only = false;
  bool marked_late = false;
  std::optional<Moment> due;
  bool extended = false;
  /// Before this assignment uses any.
  int slip_days_left = 0;

  /// Their marks by hand, then their adjustments.
  std::vector<Extra> extras;
  /// Says which mark they lack, if any.
  std::string unmarked;

  /// For the instructor: what is wrong with the match.
  std::string remark;
  /// Why their lateness is not known, and why it would not be if they seem late.
  std::string doubt, doubt_if_late;
  /// Why a place for the bonus would not be surely theirs.
  std::string doubt_if_placed;
  /// They are missing, but some submission is in doubt.
  bool may_have_handed_in = false;
  /// Their submission bears another name than theirs, as a group's does.
  bool may_be_group = false;
  /// It is unmatched because `[owners]` says that it is nobody's.
  bool disowned = false;
  /// What an earlier grading may have called this row.
  std::vector<std::string> other_names;
  /// Canvas's test student, who is graded but is no member of the class.
  bool is_test = false;

  bool is_unsettled() const { return match == Match::ambiguous || (match == Match::unmatched && !disowned); }
};

/// Accounts for every hand-in and every roster entry, and guesses nothing. `roster` may be null.
std::vector<Student> find_students(const Assignment& assignment, const Download& download, const Roster* roster);

}  // namespace arena::referee::grading
