#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "referee/agents/build/submission.hpp"

namespace arena::referee {

/// A line of an agent's own source, and what is wrong there.
struct SourceLine {
  std::string file;
  std::size_t line = 0;
  /// That line's text.
  std::string code;
  /// In a student's words.
  std::string cause;

  /// The place and the cause, with the code beneath.
  std::string text() const;
};

/// `place` is FILE:LINE or FILE:LINE:COLUMN. Empty if that is not in `submission`.
std::optional<SourceLine> source_line_at(std::string_view place, const Submission& submission);

}  // namespace arena::referee
