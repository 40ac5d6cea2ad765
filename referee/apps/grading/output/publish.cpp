#include "referee/apps/grading/output/publish.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "arena/core/text.hpp"
#include "referee/apps/grading/output/doubts.hpp"
#include "referee/apps/grading/output/feedback.hpp"
#include "referee/apps/grading/output/filling.hpp"
#include "referee/apps/grading/output/formats.hpp"
#include "referee/apps/grading/output/summary.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

/// The folder that the instructor chose may be open to others, and grades are not for them.
constexpr unsigned closed_to_others = 0660;

/// Each student's file in feedback/. They differ by more than case, for the sake of other file systems.
std::map<std::string, std::string> page_names(const std::set<std::string>& students) {
  std::set<std::string> taken;
  std::map<std::string, std::string> pages;
  for (const std::string& student : students) {
    const std::string stem = safe_file_name(student);
    std::string page = stem;
    for (int copy = 2; !taken.insert(to_lower(page)).second; ++copy) page = fmt::format("{}~{}", stem, copy);
    pages[student] = page + ".html";
  }
  return pages;
}

/// The pages of an earlier time are removed, and any other file is left alone.
void write_feedback(const fs::path& folder, const Assignment& assignment, const std::vector<Grade>& grades,
                    const EarlierGrades& earlier) {
  std::set<std::string> before, now;
  for (const auto& [student, grade] : earlier) before.insert(student);
  for (const Grade& grade : grades) now.insert(grade.student->name);
  for (const auto& [student, page] : page_names(before)) fs::remove(folder / page);
  const std::map<std::string, std::string> pages = page_names(now);
  for (const Grade& grade : grades) {
    write_file_unsynced(folder / pages.at(grade.student->name), page_html(feedback_page(assignment, grade)),
                        closed_to_others);
  }
}

/// Returns what there is to say of it.
std::string write_gradebook(const Gradebook& gradebook, const Assignment& assignment, const std::vector<Grade>& grades,
                            const EarlierGrades& earlier, const fs::path& out) {
  GivenGrades given(out);
  const FilledGradebook filled = fill_gradebook(gradebook, assignment, grades, earlier, given);
  write_file(out / "gradebook.csv", filled.bytes, closed_to_others);
  given.save();
  return filled.report;
}

/// A sheet that cannot be brought up to date must not pass for one with a withheld student's grade.
void warn_of_stale_gradebook(const std::vector<Grade>& grades, const fs::path& out) {
  if (!fs::exists(out / "gradebook.csv")) return;
  const bool set_aside = std::ranges::any_of(grades, &Grade::withheld);
  if (set_aside) fs::rename(out / "gradebook.csv", out / "gradebook-earlier.csv");
  print_warning(fmt::format("gradebook.csv is from an earlier time{}: grade again with --roster before you import it",
                            set_aside ? ", and is now gradebook-earlier.csv" : ""));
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

}  // namespace

Cohort::Cohort(const Coursework& coursework, std::optional<Gradebook> sheet) : gradebook(std::move(sheet)) {
  const Roster* roster = gradebook ? &gradebook->roster() : nullptr;
  students = find_students(coursework.assignment, coursework.download, roster);
  set_deadlines(students, coursework.assignment.late, roster);
  check_undated(students, coursework.assignment.late, coursework.download.layout, roster);
  for (Student& student : students) student.excused = student.entry != nullptr && gradebook->is_excused(*student.entry);
}

std::size_t publish_grades(const Coursework& coursework, const std::vector<Field>& fields, const Cohort& cohort,
                           const fs::path& out, const std::string& format) {
  const Assignment& assignment = coursework.assignment;
  const std::vector<PartResults> results = read_results(coursework, fields, out);
  const std::vector<Grade> grades =
      give_grades(assignment, cohort.students, results, coursework.download.handins.size() > 1);
  const Page summary = summary_page(coursework, results, grades);
  const std::optional<EarlierGrades> last_time = read_earlier_grades(out);
  const EarlierGrades earlier = last_time.value_or(EarlierGrades{});
  if (cohort.gradebook) keep_typed_grades(*cohort.gradebook, assignment, grades, earlier, out);

  write_feedback(out / "feedback", assignment, grades, earlier);
  write_file(out / "summary.html", page_html(summary), closed_to_others);
  write_file(out / "grades.csv", grades_csv(assignment, grades), closed_to_others);
  const std::string changes =
      cohort.gradebook ? write_gradebook(*cohort.gradebook, assignment, grades, earlier, out) : "";
  write_file(out / "grades.json", grades_json(assignment, grades), closed_to_others);

  print_result(formatted(format, assignment, grades, summary));
  if (last_time) {
    const std::string news = "\n" + moved_grades(earlier, grades);
    format == "table" ? print_result(news + "\n") : print_note(news);
  }
  print_note(fmt::format("\nIn {}: grades.csv, {}feedback/, summary.html, and the records in parts/", out.string(),
                         cohort.gradebook ? "gradebook.csv, " : ""));
  if (!cohort.gradebook) warn_of_stale_gradebook(grades, out);
  if (!changes.empty()) print_note(changes);
  return report_doubts(assignment, grades, coursework.download.layout);
}

}  // namespace arena::referee::grading
