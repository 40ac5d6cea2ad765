#include "referee/apps/grading/output/publish.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "arena/core/text.hpp"
#include "referee/apps/grading/grades/by_hand.hpp"
#include "referee/apps/grading/output/doubts.hpp"
#include "referee/apps/grading/output/feedback.hpp"
#include "referee/apps/grading/output/feedback_html.hpp"
#include "referee/apps/grading/output/filling.hpp"
#include "referee/apps/grading/output/formats.hpp"
#include "referee/apps/grading/output/policy_notes.hpp"
#include "referee/apps/grading/output/summary_html.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

/// The folder that the instructor chose may be open to others, and grades are not for them.
constexpr unsigned closed_to_others = 0660;

/// The pages of an earlier time are removed, and any other file is left alone.
void write_feedback(const fs::path& out, const Assignment& assignment, const ClassList& list,
                    const EarlierGrades& earlier) {
  std::set<std::string> before;
  for (const auto& [student, grade] : earlier) before.insert(student);
  for (const auto& [student, page] : page_names(before)) fs::remove(out / "feedback" / page);
  ReplaySource replays(out);
  for (const Listed& listed : list.rows) {
    write_file_unsynced(out / "feedback" / listed.page, feedback_html(assignment, listed, replays), closed_to_others);
  }
}

FilledGradebook write_gradebook(const Gradebook& gradebook, const Assignment& assignment,
                                const std::vector<Grade>& grades, const EarlierGrades& earlier, const fs::path& out) {
  GivenGrades given(out);
  FilledGradebook filled = fill_gradebook(gradebook, assignment, grades, earlier, given);
  write_file(out / "gradebook.csv", filled.bytes, closed_to_others);
  given.save();
  return filled;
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
                      const Summary& summary) {
  if (format == "json") return grades_json(assignment, grades);
  if (format == "csv") return grades_csv(assignment, grades);
  if (format == "gradescope") return gradescope_result(assignment, best_of(grades));
  if (format == "autolab") return autolab_result(assignment, best_of(grades));
  if (format == "prairielearn") return prairielearn_result(assignment, best_of(grades));
  if (format == "junit") return junit_result(assignment, best_of(grades));
  return page_text(grades.size() == 1 ? feedback_page(assignment, grades[0]) : summary_page(summary),
                   wants_colour(STDOUT_FILENO));
}

}  // namespace

Cohort::Cohort(const Coursework& coursework, std::optional<Gradebook> sheet) : gradebook(std::move(sheet)) {
  const Roster* roster = gradebook ? &gradebook->roster() : nullptr;
  students = find_students(coursework.assignment, coursework.download, roster);
  for (Student& student : students) student.is_test = is_test_student(student, roster);
  std::erase_if(students, [](const Student& student) { return student.handin == nullptr && student.is_test; });
  for (Student& student : students) student.excused = student.entry != nullptr && gradebook->is_excused(*student.entry);
  if (coursework.assignment.late.counts_slip_days())
    slip_ledger.emplace(students, coursework.assignment, coursework.download.layout, roster);
  read_points_by_hand(students, coursework.assignment);
  set_deadlines(students, coursework.assignment.late, roster);
  check_undated(students, coursework.assignment.late, coursework.download.layout, roster);
}

std::size_t publish_grades(const Coursework& coursework, const std::vector<Field>& fields, const Cohort& cohort,
                           const fs::path& out, const std::string& format, const std::vector<Page::Section>& copies) {
  const Assignment& assignment = coursework.assignment;
  const std::vector<PartResults> results = read_results(coursework, fields, out);
  std::vector<Grade> grades = give_grades(assignment, cohort.students, results, coursework.download.handins.size() > 1);
  add_remarks(grades, fields);
  const std::optional<EarlierGrades> last_time = read_earlier_grades(out);
  const EarlierGrades earlier = last_time.value_or(EarlierGrades{});
  if (cohort.gradebook) keep_typed_grades(*cohort.gradebook, assignment, grades, earlier, out);

  const FilledGradebook filled =
      cohort.gradebook ? write_gradebook(*cohort.gradebook, assignment, grades, earlier, out) : FilledGradebook{};
  const ClassList list = list_class(grades, cohort.gradebook ? &cohort.gradebook->roster() : nullptr, filled.entered);
  const Summary summary = summarise(coursework, results, list, copies);
  write_feedback(out, assignment, list, earlier);
  write_file(out / "summary.html", summary_html(summary), closed_to_others);
  write_file(out / "grades.csv", grades_csv(assignment, grades), closed_to_others);
  // One submission says nothing of the days that the others used.
  if (cohort.slip_ledger && coursework.download.layout != Layout::one)
    write_file(out / slip_ledger_name, cohort.slip_ledger->csv(grades), closed_to_others);
  write_file(out / "grades.json", grades_json(assignment, grades), closed_to_others);

  print_result(formatted(format, assignment, grades, summary));
  if (last_time) {
    const std::string news = "\n" + moved_grades(earlier, grades);
    format == "table" ? print_result(news + "\n") : print_note(news);
  }
  print_note(fmt::format("\nIn {}: grades.csv, {}feedback/, summary.html, and the records in parts/", out.string(),
                         cohort.gradebook ? "gradebook.csv, " : ""));
  if (!cohort.gradebook) warn_of_stale_gradebook(grades, out);
  if (!filled.report.empty()) print_note(filled.report);
  report_policy(assignment, grades);
  return report_doubts(assignment, grades, coursework.download.layout);
}

}  // namespace arena::referee::grading
