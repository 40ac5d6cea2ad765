#pragma once

#include <string>
#include <vector>

#include "referee/apps/grading/grades/grades.hpp"

// Grades for other programs to read.
namespace arena::referee::grading {

/// `grades.json`.
std::string grades_json(const Assignment& assignment, const std::vector<Grade>& grades);

// One submission's result for a hosted grader. A withheld grade has no score in any of them.

/// Hidden parts are shown once grades are published, and nothing that is shown before then depends on them.
std::string gradescope_result(const Assignment& assignment, const Grade& grade);
/// Feedback as text, then the line of scores.
std::string autolab_result(const Assignment& assignment, const Grade& grade);
std::string prairielearn_result(const Assignment& assignment, const Grade& grade);
std::string junit_result(const Assignment& assignment, const Grade& grade);

}  // namespace arena::referee::grading
