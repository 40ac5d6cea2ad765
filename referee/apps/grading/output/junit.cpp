#include <fmt/core.h>

#include "arena/core/text.hpp"
#include "referee/apps/grading/output/feedback.hpp"
#include "referee/apps/grading/output/formats.hpp"

namespace arena::referee::grading {
namespace {

std::string properties(std::optional<double> points, double most, std::string_view indent) {
  const auto property = [&](std::string_view name, double value) {
    return fmt::format("{}  <property name=\"{}\" value=\"{}\"/>\n", indent, name, points_text(value));
  };
  return fmt::format("{0}<properties>\n{1}{2}{0}</properties>\n", indent, points ? property("points", *points) : "",
                     property("max_points", most));
}

bool falls_short(const PartGrade& graded) { return graded.points && *graded.points < rounded(graded.part->points); }

std::string test_case(const Assignment& assignment, const Grade& grade, const PartGrade& graded) {
  const Part& part = *graded.part;
  const std::string feedback = escape_xml(part_feedback(assignment, grade, graded));
  std::string xml = fmt::format("    <testcase name=\"{}\" classname=\"{}\" time=\"{:.3f}\">\n", escape_xml(part.name),
                                part.game->info().id, part.hidden ? 0 : graded.tally->cpu_seconds);
  xml += properties(graded.points, part.points, "      ");
  if (!graded.points) xml += fmt::format("      <error message=\"withheld\">{}</error>\n", feedback);
  if (falls_short(graded)) {
    xml += fmt::format("      <failure message=\"{} of {} points\">{}</failure>\n", points_text(*graded.points),
                       points_text(part.points), feedback);
  }
  return xml + "    </testcase>\n";
}

}  // namespace

std::string junit_result(const Assignment& assignment, const Grade& grade) {
  std::string cases;
  int failures = 0;
  int errors = 0;
  for (const PartGrade& graded : grade.parts) {
    cases += test_case(assignment, grade, graded);
    failures += falls_short(graded) ? 1 : 0;
    errors += graded.points ? 0 : 1;
  }
  const std::string counts =
      fmt::format(R"(tests="{}" failures="{}" errors="{}")", grade.parts.size(), failures, errors);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite name=\"{1}\" {0}>\n{2}{3}"
      "    <system-out>{4}</system-out>\n    <system-err>{5}</system-err>\n  </testsuite>\n</testsuites>\n",
      counts, escape_xml(assignment.title), properties(grade.total, assignment.points(), "    "), cases,
      escape_xml(general_feedback(grade)), escape_xml(build_feedback(grade)));
}

}  // namespace arena::referee::grading
