#pragma once

#include <vector>

#include "referee/apps/grading/grades/students.hpp"

namespace arena::referee::grading {

/// Takes each student's time of submission, late mark and own due date from the roster. A cell that cannot be read
/// leaves a doubt on that student. Throws `InputError` if a whole column cannot be found or understood.
void read_roster_times(std::vector<Student>& students, const LatePolicy& policy, const Roster& roster);

}  // namespace arena::referee::grading
