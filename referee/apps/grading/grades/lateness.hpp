#pragma once

#include <string>
#include <vector>

#include "referee/apps/grading/grades/late_cost.hpp"
#include "referee/apps/grading/grades/students.hpp"

namespace arena::referee::grading {

/// Gives each student their time of submission, late mark and due date, from the hand-in, the roster (which may be
/// null) and the extensions. What is not certain becomes that student's `doubt`. Throws `InputError` for a column that
/// cannot be understood, or an extension that fits several students.
void set_deadlines(std::vector<Student>& students, const LatePolicy& policy, const Roster* roster);

/// Nobody counts as on time in silence. No time is a doubt where the platform gives one to all, and a warning
/// elsewhere.
void check_undated(std::vector<Student>& students, const LatePolicy& policy, Layout layout, const Roster* roster);

}  // namespace arena::referee::grading
