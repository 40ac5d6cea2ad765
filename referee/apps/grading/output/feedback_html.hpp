#pragma once

#include <string>

#include "referee/apps/grading/output/class_list.hpp"
#include "referee/apps/grading/output/replay_source.hpp"

namespace arena::referee::grading {

/// A student's page. Not a byte of it depends on a hidden part, other than through that part's points.
std::string feedback_html(const Assignment& assignment, const Listed& listed, ReplaySource& replays);

}  // namespace arena::referee::grading
