#include "referee/apps/grading/output/class_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "arena/core/text.hpp"
#include "referee/base/sheets/names.hpp"

namespace arena::referee::grading {
namespace {

std::string listed_name(const Student& student) {
  if (student.entry != nullptr && !student.entry->name.empty()) return student.entry->name;
  return student.name;
}

std::optional<double> entered_for(const Grade& grade, const Roster* roster, const EnteredGrades& entered) {
  if (roster == nullptr) return grade.student->match == Student::Match::matched ? grade.total : std::nullopt;
  const auto found = entered.find(grade.student->entry);
  return found == entered.end() ? std::nullopt : std::optional(found->second);
}

void count_students(ClassList& list) {
  std::set<const RosterEntry*> seen;
  for (const Listed& listed : list.rows) {
    const Student& student = *listed.grade->student;
    if (listed.is_test || (list.has_roster && (student.entry == nullptr || !seen.insert(student.entry).second)))
      continue;
    ++list.students;
    list.excused += student.excused ? 1 : 0;
    if (listed.entered) list.grades.push_back(*listed.entered);
  }
  std::ranges::sort(list.grades);
}

}  // namespace

double ClassList::mean() const {
  return std::accumulate(grades.begin(), grades.end(), 0.0) / static_cast<double>(grades.size());
}

double ClassList::median() const { return (grades[grades.size() / 2] + grades[(grades.size() - 1) / 2]) / 2; }

Bands ClassList::bands(double most) const {
  Bands counts{};
  for (const double grade : grades) {
    const double band = grade * counts.size() / most + rounding_error;
    ++counts[static_cast<std::size_t>(std::clamp<double>(band, 0, counts.size() - 1))];
  }
  return counts;
}

ClassList list_class(const std::vector<Grade>& grades, const Roster* roster, const EnteredGrades& entered) {
  std::set<std::string> names;
  for (const Grade& grade : grades) names.insert(grade.student->name);
  const std::map<std::string, std::string> pages = page_names(names);
  std::multimap<std::string, Listed> by_name;
  for (const Grade& grade : grades) {
    const Student& student = *grade.student;
    const std::string name = listed_name(student);
    by_name.emplace(folded(name), Listed{&grade, name, pages.at(student.name), entered_for(grade, roster, entered),
                                         is_test_student(student, roster)});
  }
  ClassList list{.has_roster = roster != nullptr};
  for (const auto& [name, listed] : by_name) list.rows.push_back(listed);
  count_students(list);
  return list;
}

bool is_test_student(const Student& student, const Roster* roster) {
  if (student.entry == nullptr || roster->kind != Roster::Kind::canvas) return false;
  const std::string name = folded(student.entry->name);
  if (name != "studenttest" && name != "teststudent") return false;
  // A person of that name has a student number.
  const std::optional<std::size_t> number = roster->column({"sisuserid"});
  return !number || roster->sheet.text(student.entry->row, *number).empty();
}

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

}  // namespace arena::referee::grading
