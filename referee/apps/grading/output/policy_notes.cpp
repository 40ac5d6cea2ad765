#include "referee/apps/grading/output/policy_notes.hpp"

#include <fmt/core.h>

#include <map>

#include "arena/core/text.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {

void report_policy(const Assignment& assignment, const std::vector<Grade>& grades) {
  std::map<std::string, std::vector<std::string>> remarked;
  std::vector<std::string> late;
  for (const Grade& grade : grades) {
    for (const std::string& remark : grade.remarks) remarked[remark].push_back(grade.student->name);
    if (grade.lateness.late) late.push_back(grade.student->name);
  }
  for (const auto& [remark, names] : remarked) print_warning(fmt::format("{}: {}", remark, join(names, "; ")));
  if (late.empty() || assignment.has_late_penalty()) return;
  print_warning(fmt::format(
      "no [late] says what late work costs, so these lose nothing: {}. Set per_day or flat there, to 0 if it is free",
      join(late, "; ")));
}

}  // namespace arena::referee::grading
