#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace arena::referee {

/// What an agent printed while it chose the action of one step, counted from 1.
struct LogEntry {
  std::size_t step = 0;
  /// Any bytes.
  std::string text;
  /// It stands for the middle of a long log, which begins in this step, and says how much is left out.
  bool cut = false;

  bool operator==(const LogEntry&) const = default;
};

/// In the order of the steps. A step in which nothing was printed has no entry.
using SteppedLog = std::vector<LogEntry>;

inline std::string text_of(const SteppedLog& log) {
  std::string text;
  for (const LogEntry& entry : log) text += entry.text;
  return text;
}

}  // namespace arena::referee
