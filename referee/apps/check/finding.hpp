#pragma once

#include <string>

namespace arena::referee {

/// One thing that `arena check` or `arena doctor` says. `text` may have several lines, and any bytes.
struct Finding {
  enum class Kind { ok, note, problem };

  Kind kind = Kind::ok;
  std::string text;
};

/// Writes it to stdout.
void print_finding(const Finding& finding);

}  // namespace arena::referee
