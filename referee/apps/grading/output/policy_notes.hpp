#pragma once

#include <vector>

#include "referee/apps/grading/grades/grades.hpp"

namespace arena::referee::grading {

/// Warns of each grade's remarks, and of late work that costs nothing because the assignment names no price.
void report_policy(const Assignment& assignment, const std::vector<Grade>& grades);

}  // namespace arena::referee::grading
