#pragma once

#include <optional>
#include <string_view>

#include "referee/apps/check/source_line.hpp"

namespace arena::referee {

/// Whether a sanitizer stopped the episode whose `log` this is.
bool has_sanitizer_error(std::string_view log);

/// Reads the last report in an episode's `log`. Empty if it names no line of `submission`.
std::optional<SourceLine> find_crash_site(std::string_view log, const Submission& submission);

}  // namespace arena::referee
