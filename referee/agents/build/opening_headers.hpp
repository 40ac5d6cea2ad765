#pragma once

#include <set>
#include <string>

#include "referee/agents/build/submission.hpp"

namespace arena::referee {

/// The standard and SDK headers that `source` includes before it says anything that could change their meaning. They
/// may come in any order, so to include some of them beforehand changes nothing. Its own headers are looked into.
std::set<std::string> opening_headers(const Submission& submission, const std::string& source);

}  // namespace arena::referee
