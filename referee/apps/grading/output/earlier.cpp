#include "referee/apps/grading/output/earlier.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/json.hpp"
#include "arena/core/text.hpp"

namespace arena::referee::grading {
namespace {

constexpr const char* class_marker = ".class";

EarlierGrade earlier_grade(const Json& student) {
  EarlierGrade grade;
  if (!student.at("total").is_null()) grade.total = student.at("total").get<double>();
  if (student.at("entrant").is_string()) grade.entrant = student.at("entrant");
  const Json& status = student.at("status");
  grade.settled =
      std::ranges::none_of(status, [](const Json& word) { return word == "unmatched" || word == "ambiguous"; });
  return grade;
}

}  // namespace

std::optional<EarlierGrades> read_earlier_grades(const fs::path& out) {
  if (!fs::exists(out / "grades.json")) return std::nullopt;
  try {
    const Json file = Json::parse(read_file(out / "grades.json"));
    EarlierGrades grades;
    for (const Json& student : file.at("students")) grades[student.at("student")] = earlier_grade(student);
    return grades;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

const EarlierGrades::value_type* earlier_row(const EarlierGrades& earlier, const Student& student) {
  if (const auto row = earlier.find(student.name); row != earlier.end()) return &*row;
  for (const std::string& name : student.other_names) {
    if (const auto row = earlier.find(name); row != earlier.end() && row->second.settled) return &*row;
  }
  return nullptr;
}

std::string moved_grades(const EarlierGrades& earlier, const std::vector<Grade>& grades) {
  std::map<std::string, std::pair<std::optional<double>, std::optional<double>>> totals;
  std::set<std::string> continued, entrants;
  for (const Grade& grade : grades) {
    const auto* row = earlier_row(earlier, *grade.student);
    const bool newly_settled =
        row != nullptr && !row->second.settled && grade.student->match == Student::Match::matched;
    totals[grade.student->name] = {row != nullptr && !newly_settled ? row->second.total : std::nullopt, grade.total};
    if (row != nullptr) continued.insert(row->first);
    if (grade.student->handin != nullptr) entrants.insert(grade.student->handin->name);
  }
  for (const auto& [name, grade] : earlier) {
    const bool found_its_owner = !grade.settled && entrants.contains(grade.entrant);
    if (!continued.contains(name) && !found_its_owner) totals[name].first = grade.total;
  }
  const auto text = [](std::optional<double> total) { return total ? points_text(*total) : "no grade"; };
  std::vector<std::string> lines;
  for (const auto& [name, total] : totals) {
    if (total.first != total.second)
      lines.push_back(fmt::format("  {}: {} -> {}", name, text(total.first), text(total.second)));
  }
  return lines.empty() ? "No grade moved." : counted(lines.size(), "grade") + " moved:\n" + join(lines, "\n");
}

bool holds_a_class(const fs::path& out) {
  if (fs::exists(out / class_marker)) return true;
  // Version 1 left no marker.
  std::set<std::string> entrants;
  for (const auto& [name, grade] : read_earlier_grades(out).value_or(EarlierGrades{})) entrants.insert(grade.entrant);
  entrants.erase("");
  return entrants.size() > 1;
}

void mark_as_class(const fs::path& out) {
  if (!fs::exists(out / class_marker)) write_file(out / class_marker, "");
}

}  // namespace arena::referee::grading
