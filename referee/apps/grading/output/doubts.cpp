#include "referee/apps/grading/output/doubts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"
#include "referee/base/config/config_table.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

void report_matches(const Assignment& assignment, const std::vector<Grade>& grades) {
  std::size_t count = 0;
  for (const Grade& grade : grades) {
    if (!grade.student->is_unsettled()) continue;
    print_warning(fmt::format("{}: {}", grade.student->name, grade.student->remark));
    ++count;
  }
  if (count == 0) return;
  print_note(
      R"(These get no grade in gradebook.csv. Say whose each submission is under [owners], as in "NAME" = ["ID"], or [] for nobody's.)");
  if (!assignment.bonus.points.empty())
    print_note("Until then they take no place for the bonus, so the places of others may yet move.");
}

void report_possible_groups(const std::vector<Grade>& grades) {
  for (const Grade& grade : grades) {
    const Student& student = *grade.student;
    if (!student.may_be_group) continue;
    print_warning(fmt::format(
        "{} is not under the name of {}, so it may be a group's. List its members under [owners], as in "
        "{} = [{}, \"ID\"], or give the roster a column headed Group",
        student.handin->name, student.entry->name, toml_string(student.handin->name), toml_string(student.person.id)));
  }
}

void report_the_absent(const Assignment& assignment, const std::vector<Grade>& grades, Layout layout) {
  std::vector<std::string> in_doubt, zeros;
  for (const Grade& grade : grades) {
    const Student& student = *grade.student;
    if (student.match != Student::Match::missing || student.excused) continue;
    if (student.may_have_handed_in) in_doubt.push_back(student.name);
    if (grade.total == 0.0) zeros.push_back(student.name);
  }
  const bool as_zero = assignment.gradebook.missing_as_zero;
  if (!in_doubt.empty() && layout != Layout::one) {
    report_possible_groups(grades);
    print_warning(fmt::format("a submission that is in doubt may belong to these, {}: {}",
                              as_zero ? "so missing_as_zero writes nothing for them" : "who have none",
                              join(in_doubt, "; ")));
  } else if (!in_doubt.empty() && as_zero) {
    print_warning("only one submission was graded, so missing_as_zero writes nothing for: " + join(in_doubt, "; "));
  }
  if (zeros.empty()) return;
  print_note("note: 0 for no submission: " + join(zeros, "; "));
  if (layout == Layout::canvas) print_note("Canvas names only one member of a group: list any others under [owners].");
}

std::size_t report_withheld(const std::vector<Grade>& grades) {
  std::size_t count = 0;
  for (const Grade& grade : grades) {
    if (!grade.withheld()) continue;
    const char* kind = grade.doubt.empty() ? "referee error" : "in doubt";
    print_note(fmt::format("{}: {}{} {}", kind, grade.student->name, grade.doubt.empty() ? ", part" : ":",
                           grade.why_withheld()));
    ++count;
  }
  if (count > 0) print_note(counted(count, "grade") + " withheld; put this right and grade again");
  return count;
}

}  // namespace

std::size_t report_doubts(const Assignment& assignment, const std::vector<Grade>& grades, Layout layout) {
  report_matches(assignment, grades);
  report_the_absent(assignment, grades, layout);
  return report_withheld(grades);
}

}  // namespace arena::referee::grading
