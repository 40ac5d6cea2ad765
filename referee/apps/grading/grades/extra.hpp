#pragma once

#include <optional>
#include <string>

namespace arena::referee::grading {

/// Points that a person gave: a part marked by hand, or an adjustment. The student sees all of it.
struct Extra {
  std::string label;
  double points = 0;
  /// What a part marked by hand is worth; empty for an adjustment.
  std::optional<double> out_of;
  std::string reason;
};

}  // namespace arena::referee::grading
