#pragma once

#include <string>

#include "referee/apps/grading/grades/grades.hpp"
#include "referee/apps/grading/output/page.hpp"

// All that a student is told passes through here. Of a hidden part it tells the points and nothing else, and its size
// is bounded however noisy the agent was.
namespace arena::referee::grading {

/// How a part's points came about, what failed, and the command that shows it again.
std::string part_feedback(const Assignment& assignment, const Grade& grade, const PartGrade& graded);

/// What concerns the whole submission: its lateness, which files were graded, a grade that is withheld.
std::string general_feedback(const Grade& grade);

/// Why the submission did not build; empty if it did.
std::string build_feedback(const Grade& grade);

Page feedback_page(const Assignment& assignment, const Grade& grade);

}  // namespace arena::referee::grading
