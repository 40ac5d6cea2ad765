// What a submission's Makefile, which is never run, would have told the compiler.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "referee/agents/build/submission.hpp"

namespace arena::referee {

/// The submission's C and C++ sources.
std::vector<std::string> compiled_sources(const Submission& submission);

/// With its sources and headers as plain UTF-8, however an editor saved them.
Submission with_code_decoded(Submission submission);

/// The sources to compile. One that another file includes, as templates often are, is not compiled by itself.
std::vector<std::string> translation_units(const Submission& submission);

/// The top folder, and those with a header in or beneath them.
std::set<std::string> header_folders(const Submission& submission);

}  // namespace arena::referee
