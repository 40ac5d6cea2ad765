#pragma once

#include <string_view>
#include <vector>

#include "referee/apps/check/source_line.hpp"

namespace arena::referee {

/// The warnings in a compiler's `log` that concern lines of `submission`, each once, with the gravest first.
std::vector<SourceLine> find_warnings(std::string_view log, const Submission& submission);

}  // namespace arena::referee
