#pragma once

#include <vector>

#include "referee/apps/grading/grades/students.hpp"

namespace arena::referee::grading {

/// Moves the due dates of those whom the policy's extensions name. Throws `InputError` for one that fits several
/// people.
void grant_extensions(std::vector<Student>& students, const LatePolicy& policy);

}  // namespace arena::referee::grading
