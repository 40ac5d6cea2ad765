#include "referee/apps/grading/grades/by_hand.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "arena/core/text.hpp"
#include "referee/apps/grading/grades/class_sheet.hpp"

namespace arena::referee::grading {
namespace {

/// People write a plus before points that they add, and word processors make a minus sign or a dash of a hyphen.
std::optional<double> signed_decimal(std::string text) {
  for (const std::string_view minus : {"−", "–"}) {
    if (text.starts_with(minus)) text.replace(0, minus.size(), "-");
  }
  if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);
  return parse_decimal(text);
}

double points_in(const Given& cell, double least, double most) {
  const std::optional<double> points = signed_decimal(cell.text);
  if (!points || *points < least || *points > most) {
    cell.fail(fmt::format("'{}' is not a number of points from {} to {}", excerpt(cell.text), points_text(least),
                          points_text(most)));
  }
  return rounded(*points);
}

std::string reason_in(const Given& cell) {
  if (parse_decimal(cell.text)) {
    cell.fail(fmt::format("the reason '{}' is only a number; if it is the end of the points, write them as in 7.5",
                          excerpt(cell.text)));
  }
  return printable(cell.text);
}

/// A comment on the whole row goes with the first part that its file marks, so that it is shown once.
std::optional<std::size_t> comment_column(const ClassSheet& sheet, const MarkedPart& part,
                                          const Assignment& assignment) {
  std::vector<std::string> headings{part.column + " comment"};
  const auto first =
      std::ranges::find(assignment.marked, part.file.text, [](const MarkedPart& other) { return other.file.text; });
  if (&*first == &part) headings.insert(headings.end(), {"comment", "comments"});
  return sheet.roster().column(headings);
}

void read_marks(std::vector<Student>& students, const RollCall& roll, const MarkedPart& part,
                const Assignment& assignment) {
  const ClassSheet sheet(part.file);
  const std::size_t column = sheet.required_column({part.column});
  const std::optional<std::size_t> comments = comment_column(sheet, part, assignment);
  sheet.refuse_nameless_rows(column);
  std::map<const Student*, std::size_t> lines;
  const auto read_row = [&](const RosterEntry& row) {
    const Given cell = sheet.cell(row, column);
    if (cell.text.empty()) return;
    const Extra mark{part.name, points_in(cell, 0, part.points), part.points,
                     comments ? reason_in(sheet.cell(row, *comments)) : ""};
    for (Student* student : sheet.required_students_of(row, roll)) {
      if (const auto [earlier, is_new] = lines.emplace(student, cell.line); !is_new)
        cell.fail(fmt::format("{} has a mark for '{}' on line {} already", student->name, part.name, earlier->second));
      student->extras.push_back(mark);
    }
  };
  ProblemList problems;
  for (const RosterEntry& row : sheet.roster().entries) problems.attempt([&] { read_row(row); });
  problems.throw_if_any();
  for (Student& student : students) {
    if (!lines.contains(&student) && student.unmarked.empty())
      student.unmarked = fmt::format("{} has no mark for their '{}'", sheet.roster().sheet.path(), part.name);
  }
}

void read_adjustments(const RollCall& roll, const Given& file, double most) {
  const ClassSheet sheet(file);
  const std::size_t points = sheet.required_column({"points", "adjustment"});
  const std::size_t reasons = sheet.required_column({"reason", "comment"});
  sheet.refuse_nameless_rows(points);
  std::map<std::tuple<const Student*, double, std::string>, std::size_t> lines;
  const auto read_row = [&](const RosterEntry& row) {
    const Given cell = sheet.cell(row, points);
    const std::string reason = reason_in(sheet.cell(row, reasons));
    if (cell.text.empty() && reason.empty()) return;
    const Extra adjustment{"adjustment", points_in(cell, -most, most), std::nullopt, reason};
    if (reason.empty()) cell.fail("an adjustment needs a reason, which the student will see");
    for (Student* student : sheet.required_students_of(row, roll)) {
      if (const auto [earlier, is_new] = lines.insert({{student, adjustment.points, reason}, cell.line}); !is_new)
        cell.fail(fmt::format("{} has the same adjustment on line {}; remove one", student->name, earlier->second));
      student->extras.push_back(adjustment);
    }
  };
  ProblemList problems;
  for (const RosterEntry& row : sheet.roster().entries) problems.attempt([&] { read_row(row); });
  problems.throw_if_any();
}

}  // namespace

void read_points_by_hand(std::vector<Student>& students, const Assignment& assignment) {
  if (assignment.marked.empty() && !assignment.adjustments) return;
  const RollCall roll(students);
  ProblemList problems;
  for (const MarkedPart& part : assignment.marked)
    problems.attempt([&] { read_marks(students, roll, part, assignment); });
  if (assignment.adjustments)
    problems.attempt([&] { read_adjustments(roll, *assignment.adjustments, assignment.points()); });
  problems.throw_if_any();
}

}  // namespace arena::referee::grading
