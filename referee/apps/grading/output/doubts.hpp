#pragma once

#include <vector>

#include "referee/apps/grading/grades/grades.hpp"

namespace arena::referee::grading {

/// Names on stderr everybody whose grade is not given or rests on nothing being found, with the cause and the remedy.
/// Returns the number of grades that are withheld.
std::size_t report_doubts(const Assignment& assignment, const std::vector<Grade>& grades, Layout layout);

}  // namespace arena::referee::grading
