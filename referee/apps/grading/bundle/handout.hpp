#pragma once

#include "referee/apps/grading/assignment/assignment.hpp"
#include "referee/base/system/packing.hpp"

namespace arena::referee::grading {

/// What students get beside the assignment file: a README, the rules of each game, and a starter submission for each
/// accepted language. `assignment` must have no hidden part.
ArchivedFiles handout_files(const Assignment& assignment);

}  // namespace arena::referee::grading
