#pragma once

#include "referee/apps/grading/assignment/assignment.hpp"
#include "referee/base/system/packing.hpp"

namespace arena::referee::grading {

/// `assignment.toml` with the instance files and the secret that it names, in a form that gives the same points
/// anywhere. Reference agents are played now and replaced by their means, so they neither travel nor take a hosted
/// grader's time. With hidden parts, `secret_file` must be set.
ArchivedFiles portable_assignment(Assignment assignment, const GameRegistry& games, std::size_t jobs);

}  // namespace arena::referee::grading
