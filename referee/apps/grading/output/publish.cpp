#include "referee/apps/grading/output/publish.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "arena/core/text.hpp"
#include "referee/apps/grading/output/feedback.hpp"
#include "referee/apps/grading/output/formats.hpp"
#include "referee/apps/grading/output/summary.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

/// The folder that the instructor chose may be open to others, and grades are not for them.
constexpr unsigned closed_to_others = 0660;

/// Each student's file in feedback/. They differ by more than case, for the sake of other file systems.
std::map<std::string, std::string> page_names(const Totals& students) {
  std::set<std::string> taken;
  std::map<std::string, std::string> pages;
  for (const auto& [student, total] : students) {
    const std::string stem = safe_file_name(student);
    std::string page = stem;
    for (int copy = 2; !taken.insert(to_lower(page)).second; ++copy) page = fmt::format("{}~{}", stem, copy);
    pages[student] = page + ".html";
  }
  return pages;
}

Totals totals_of(const std::vector<Grade>& grades) {
  Totals totals;
  for (const Grade& grade : grades) totals[grade.student->name] = grade.total;
  return totals;
}

/// The pages of an earlier time are removed, and any other file is left alone.
void write_feedback(const fs::path& folder, const Assignment& assignment, const std::vector<Grade>& grades,
                    const Totals& earlier) {
  for (const auto& [student, page] : page_names(earlier)) fs::remove(folder / page);
  const std::map<std::string, std::string> pages = page_names(totals_of(grades));
  for (const Grade& grade : grades) {
    write_file(folder / pages.at(grade.student->name), page_html(feedback_page(assignment, grade)), closed_to_others);
  }
}

std::string moved_grades(Totals before, Totals after) {
  const auto text = [](std::optional<double> total) { return total ? points_text(*total) : "no grade"; };
  for (const auto& [name, total] : before) after.try_emplace(name);
  std::vector<std::string> lines;
  for (const auto& [name, total] : after) {
    if (before[name] != total) lines.push_back(fmt::format("  {}: {} -> {}", name, text(before[name]), text(total)));
  }
  return lines.empty() ? "No grade moved." : counted(lines.size(), "grade") + " moved:\n" + join(lines, "\n");
}

/// A group gets one result from a hosted grader: that of the member with the latest due date.
const Grade& best_of(const std::vector<Grade>& grades) {
  return *std::ranges::max_element(grades, {},
                                   [](const Grade& grade) { return std::pair(grade.parts.size(), grade.total); });
}

std::string formatted(const std::string& format, const Assignment& assignment, const std::vector<Grade>& grades,
                      const Page& summary) {
  if (format == "json") return grades_json(assignment, grades);
  if (format == "csv") return grades_csv(assignment, grades);
  if (format == "gradescope") return gradescope_result(assignment, best_of(grades));
  if (format == "autolab") return autolab_result(assignment, best_of(grades));
  if (format == "prairielearn") return prairielearn_result(assignment, best_of(grades));
  if (format == "junit") return junit_result(assignment, best_of(grades));
  return page_text(grades.size() == 1 ? feedback_page(assignment, grades[0]) : summary, wants_colour(STDOUT_FILENO));
}

std::size_t report_withheld(const std::vector<Grade>& grades) {
  const std::size_t withheld = std::ranges::count_if(grades, &Grade::withheld);
  if (withheld == 0) return 0;
  const Grade& first = *std::ranges::find_if(grades, &Grade::withheld);
  const PartGrade& graded = *std::ranges::find_if(first.parts, [](const PartGrade& part) { return !part.points; });
  print_note(fmt::format("referee error: {}, part {}: {}\n{} withheld; put this right and grade again",
                         first.student->name, graded.part->name, *graded.tally->referee_error,
                         counted(withheld, "grade")));
  return withheld;
}

void warn_of_undated_additions(const std::vector<Student>& students) {
  for (const Student& student : students) {
    if (student.handin == nullptr || !student.handin->added_by_hand) continue;
    if (student.submitted || student.marked_late || student.extended) continue;
    print_warning(
        fmt::format("{0} was added to the download and has no time, so it counts as on time; if it is late, "
                    "name it {0}_LATE",
                    student.handin->name));
  }
}

}  // namespace

Cohort::Cohort(const Coursework& coursework, std::optional<Gradebook> sheet) : gradebook(std::move(sheet)) {
  const Roster* roster = gradebook ? &gradebook->roster() : nullptr;
  students = find_students(coursework.assignment, coursework.download, roster);
  set_deadlines(students, coursework.assignment.late, roster);
  const Layout layout = coursework.download.layout;
  const auto is_dated = [](const Student& student) { return student.submitted || student.marked_late; };
  if (coursework.assignment.has_late_penalty() && layout != Layout::one && layout != Layout::canvas &&
      std::ranges::none_of(students, is_dated)) {
    print_warning("nobody can be found late: that takes a due date, and a --roster with a column headed 'submitted'");
  }
  if (coursework.assignment.has_late_penalty()) warn_of_undated_additions(students);
  for (Student& student : students) student.excused = student.entry != nullptr && gradebook->is_excused(*student.entry);
}

std::size_t publish_grades(const Coursework& coursework, const std::vector<Field>& fields, const Cohort& cohort,
                           const fs::path& out, const std::string& format) {
  const Assignment& assignment = coursework.assignment;
  const std::vector<PartResults> results = read_results(coursework, fields, out);
  const std::vector<Grade> grades =
      give_grades(assignment, cohort.students, results, coursework.download.handins.size() > 1);
  const Page summary = summary_page(coursework, results, grades);
  const std::optional<Totals> earlier = read_totals(out / "grades.json");

  write_feedback(out / "feedback", assignment, grades, earlier.value_or(Totals{}));
  write_file(out / "summary.html", page_html(summary), closed_to_others);
  write_file(out / "grades.csv", grades_csv(assignment, grades), closed_to_others);
  if (cohort.gradebook) write_file(out / "gradebook.csv", cohort.gradebook->filled(grades), closed_to_others);
  write_file(out / "grades.json", grades_json(assignment, grades), closed_to_others);

  print_result(formatted(format, assignment, grades, summary));
  if (earlier) {
    const std::string news = "\n" + moved_grades(*earlier, totals_of(grades));
    format == "table" ? print_result(news + "\n") : print_note(news);
  }
  print_note(fmt::format("\nIn {}: grades.csv, {}feedback/, summary.html, and the records in parts/", out.string(),
                         cohort.gradebook ? "gradebook.csv, " : ""));
  if (!cohort.gradebook && fs::exists(out / "gradebook.csv")) {
    print_warning("gradebook.csv is from an earlier time: grade again with --roster before you import it");
  }
  return report_withheld(grades);
}

}  // namespace arena::referee::grading
