#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "referee/apps/grading/output/class_list.hpp"

namespace arena::referee::grading {

/// One reason for an instructor to look at students. It may tell of hidden parts.
struct Concern {
  struct Case {
    const Listed* listed = nullptr;
    std::string why;
  };

  std::string label;
  /// As against what is only worth knowing, such as lateness.
  bool grave = false;
  std::vector<Case> cases;
};

/// Those that anybody raises, the most pressing first.
std::vector<Concern> find_concerns(const Assignment& assignment, const ClassList& list);

/// The line of a compiler's, a linker's or Python's output that says most.
std::string_view telling_line(std::string_view diagnostics);

}  // namespace arena::referee::grading
