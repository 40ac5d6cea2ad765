#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "referee/apps/grading/grades/grades.hpp"

// Grades for other programs to read.
namespace arena::referee::grading {

/// `grades.json`.
std::string grades_json(const Assignment& assignment, const std::vector<Grade>& grades);

/// Each student's total, if they have one.
using Totals = std::map<std::string, std::optional<double>>;
/// From an earlier `grades.json`; empty if there is none that can be read.
std::optional<Totals> read_totals(const std::filesystem::path& file);

// One submission's result for a hosted grader. A withheld grade has no score in any of them.

/// Hidden parts are shown once grades are published, and nothing that is shown before then depends on them.
std::string gradescope_result(const Assignment& assignment, const Grade& grade);
/// Feedback as text, then the line of scores.
std::string autolab_result(const Assignment& assignment, const Grade& grade);
std::string prairielearn_result(const Assignment& assignment, const Grade& grade);
std::string junit_result(const Assignment& assignment, const Grade& grade);

}  // namespace arena::referee::grading
