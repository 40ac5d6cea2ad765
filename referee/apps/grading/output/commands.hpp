#pragma once

#include <string>

#include "referee/apps/grading/downloads/download.hpp"

// What a student types, in the handout's folder, to see an episode of a public part again.
namespace arena::referee::grading {

std::string run_command(const Assignment& assignment, const Part& part, const Handin& handin);
/// After `run_command`.
std::string replay_command(const Part& part, const std::string& instance);

}  // namespace arena::referee::grading
