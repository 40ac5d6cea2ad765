#pragma once

#include <string>

#include "referee/apps/grading/downloads/download.hpp"

// What a student types, in the handout's folder, to see an episode of a public part again.
namespace arena::referee::grading {

/// "in the handout's folder", and where the submission must lie for `run_command` to find it.
std::string where_to_run(const Part& part, const Handin& handin);
std::string run_command(const Assignment& assignment, const Part& part, const Handin& handin);
/// After `run_command`.
std::string replay_command(const Part& part, const std::string& instance);

}  // namespace arena::referee::grading
