#pragma once

#include <vector>

#include "referee/apps/grading/grades/students.hpp"

namespace arena::referee::grading {

/// Gives each student their `extras` from the assignment's files of marks and adjustments, and sets `unmarked` where
/// a mark is still to come. Throws one `InputError` with every row that cannot be used.
void read_points_by_hand(std::vector<Student>& students, const Assignment& assignment);

}  // namespace arena::referee::grading
