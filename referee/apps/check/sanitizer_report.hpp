#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "referee/agents/build/submission.hpp"

namespace arena::referee {

/// The place in an agent's own source at which a build with sanitizers stopped.
struct CrashSite {
  std::string file;
  std::size_t line = 0;
  /// That line's text.
  std::string code;
  /// In a student's words.
  std::string cause;
};

/// Reads the last report in an episode's `log`. Empty if it names no line of `submission`.
std::optional<CrashSite> find_crash_site(std::string_view log, const Submission& submission);

}  // namespace arena::referee
