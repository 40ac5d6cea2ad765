#include "referee/apps/grading/output/filling.hpp"

#include <fmt/core.h>

#include "arena/core/text.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

class Filler {
 public:
  Filler(const Gradebook& gradebook, const GradebookOptions& options, const EarlierGrades& earlier, GivenGrades& given)
      : gradebook_(gradebook), options_(options), earlier_(earlier), given_(given), sheet_(gradebook.roster().sheet) {}

  void fill(const Grade& grade) {
    const Student& student = *grade.student;
    const std::string cell = gradebook_.grade_in(*student.entry);
    const std::optional<double> held = parse_decimal(cell);
    const std::optional<double> own = held && is_arenas(student, *held) ? held : std::nullopt;
    const std::optional<double> points = points_for(grade);
    given_.note(*student.entry, points, own);
    if (points && held == points) return;
    if (points && (cell.empty() || own || options_.replace_grades)) {
      const std::string text = gradebook_.number_text(*points);
      sheet_.set(student.entry->row, gradebook_.column(), text);
      if (!cell.empty()) replaced_.push_back(fmt::format("  {}: {} -> {}", student.name, excerpt(cell), text));
    } else if (points) {
      kept_.push_back(
          fmt::format("  {}: {} is kept; Arena gives {}", student.name, excerpt(cell), points_text(*points)));
    } else if (own && is_held_back(grade)) {
      sheet_.set(student.entry->row, gradebook_.column(), "");
      cleared_.push_back(fmt::format("  {}: {} -> no grade", student.name, cell));
    } else if (!cell.empty() && is_held_back(grade)) {
      kept_.push_back(fmt::format("  {}: {} is kept; Arena gives none yet", student.name, excerpt(cell)));
    } else if (own) {
      kept_.push_back(fmt::format("  {}: {} is kept, though there is no submission now", student.name, cell));
    }
  }

  FilledGradebook result() const {
    const auto listed = [](const std::vector<std::string>& lines, std::string_view what) {
      return lines.empty()
                 ? ""
                 : fmt::format("\n{} in the roster {}:\n{}", counted(lines.size(), "grade"), what, join(lines, "\n"));
    };
    return {sheet_.bytes(), entered(),
            listed(replaced_, "replaced") + listed(cleared_, "taken out, as Arena's own and now in doubt") +
                listed(kept_, "kept (--replace-grades writes Arena's in their place)")};
  }

 private:
  EnteredGrades entered() const {
    EnteredGrades grades;
    for (const RosterEntry& entry : gradebook_.roster().entries) {
      if (const auto points = parse_decimal(sheet_.text(entry.row, gradebook_.column()))) grades[&entry] = *points;
    }
    return grades;
  }

  std::optional<double> points_for(const Grade& grade) const {
    const Student& student = *grade.student;
    if (!grade.total || student.match == Student::Match::ambiguous) return std::nullopt;
    const double points = gradebook_.capped(*student.entry, *grade.total);
    if (points < *grade.total) {
      print_warning(fmt::format("{} has {} points, but Moodle drops a grade above {}, so the sheet says that",
                                student.name, points_text(*grade.total), points_text(points)));
    }
    return points;
  }

  bool is_held_back(const Grade& grade) const {
    const Student& student = *grade.student;
    const bool zero_in_doubt = student.may_have_handed_in && options_.missing_as_zero;
    return grade.withheld() || student.match == Student::Match::ambiguous || zero_in_doubt;
  }

  /// The last total counts too: it may have been given without a roster, or by a version that kept no other record.
  bool is_arenas(const Student& student, double points) const {
    if (given_.gave(*student.entry, points)) return true;
    const auto* row = earlier_row(earlier_, student);
    return row != nullptr && row->second.settled && row->second.total &&
           gradebook_.capped(*student.entry, *row->second.total) == points;
  }

  const Gradebook& gradebook_;
  const GradebookOptions& options_;
  const EarlierGrades& earlier_;
  GivenGrades& given_;
  Sheet sheet_;
  std::vector<std::string> replaced_, kept_, cleared_;
};

}  // namespace

FilledGradebook fill_gradebook(const Gradebook& gradebook, const Assignment& assignment,
                               const std::vector<Grade>& grades, const EarlierGrades& earlier, GivenGrades& given) {
  Filler filler(gradebook, assignment.gradebook, earlier, given);
  std::set<const RosterEntry*> done;
  for (const Grade& grade : grades) {
    const Student& student = *grade.student;
    if (student.entry != nullptr && !student.excused && done.insert(student.entry).second) filler.fill(grade);
  }
  return filler.result();
}

}  // namespace arena::referee::grading
