#pragma once

#include <string>
#include <vector>

#include "referee/apps/grading/grades/students.hpp"

namespace arena::referee::grading {

/// Gives each student their time of submission, late mark and due date, from the hand-in, the roster (which may be
/// null) and the extensions. Throws `InputError` for an unreadable time, or an extension that fits several students.
void set_deadlines(std::vector<Student>& students, const LatePolicy& policy, const Roster* roster);

struct Lateness {
  bool late = false;
  /// Of the points earned.
  double share = 0;
  /// In a student's words; empty if there is nothing to say.
  std::string reason;
};

/// A time of submission wins over a late mark. The clock is never asked.
Lateness lateness_of(const Student& student, const LatePolicy& policy);

}  // namespace arena::referee::grading
