#include "referee/apps/grading/output/earlier.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "arena/core/errors.hpp"
#include "arena/core/json.hpp"
#include "arena/core/text.hpp"
#include "referee/apps/grading/grades/directory.hpp"
#include "referee/apps/grading/output/given_grades.hpp"
#include "referee/base/system/terminal.hpp"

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

/// The same however a number is written.
std::string plain_grade(const std::string& cell) {
  const std::optional<double> points = parse_decimal(cell);
  return points ? points_text(*points) : cell;
}

/// Each a `person_key` and a `plain_grade`.
using KnownGrades = std::set<std::pair<std::string, std::string>>;

/// Those of the roster, and Arena's of this time and the last.
KnownGrades known_grades(const Gradebook& gradebook, const std::vector<Grade>& grades, const EarlierGrades& earlier) {
  KnownGrades known;
  const Roster& roster = gradebook.roster();
  for (const RosterEntry& entry : roster.entries)
    known.emplace(person_key(entry), plain_grade(roster.sheet.text(entry.row, gradebook.column())));
  for (const Grade& grade : grades) {
    const RosterEntry* entry = grade.student->entry;
    const auto* row = earlier_row(earlier, *grade.student);
    for (const std::optional<double>& total : {grade.total, row != nullptr ? row->second.total : std::nullopt}) {
      if (entry != nullptr && total) known.emplace(person_key(*entry), points_text(gradebook.capped(*entry, *total)));
    }
  }
  return known;
}

/// With its grades, a bare list is no longer one that `read_roster` takes.
Roster read_filled_list(const fs::path& file) {
  Roster list{Sheet(file, read_file(file))};
  for (std::size_t row = 0; row < list.sheet.rows(); ++row)
    list.entries.push_back({.row = row, .id = list.sheet.text(row, 0)});
  return list;
}

/// A line for each grade in `file` that is neither known nor in `given.json`, or one that says why there is no telling.
std::vector<std::string> typed_grades(const fs::path& file, const Gradebook& gradebook, const std::string& id_heading,
                                      const KnownGrades& known) try {
  const Roster& roster = gradebook.roster();
  const Roster old = roster.heading_row ? read_roster(file, id_heading) : read_filled_list(file);
  std::size_t column = gradebook.column();
  if (roster.heading_row) {
    const std::vector<std::string> headings = old.headings();
    column = std::ranges::find(headings, roster.sheet.text(*roster.heading_row, column)) - headings.begin();
    if (column == headings.size()) return {"  its grades are under another heading"};
  }
  const GivenGrades given(file.parent_path());
  std::vector<std::string> lines;
  for (const RosterEntry& entry : old.entries) {
    const std::string cell = old.sheet.text(entry.row, column);
    const std::optional<double> points = parse_decimal(cell);
    if (cell.empty() || (points && given.gave(entry, *points))) continue;
    if (!known.contains({person_key(entry), plain_grade(cell)}))
      lines.push_back(fmt::format("  {}: {}", printable_line(label_of(entry)), excerpt(cell)));
  }
  return lines;
} catch (const InputError& error) {
  return {fmt::format("  {}", error.what())};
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

void keep_typed_grades(const Gradebook& gradebook, const Assignment& assignment, const std::vector<Grade>& grades,
                       const EarlierGrades& earlier, const fs::path& out) {
  const fs::path file = out / "gradebook.csv";
  if (!fs::exists(file)) return;
  const std::vector<std::string> typed =
      typed_grades(file, gradebook, assignment.gradebook.id_column, known_grades(gradebook, grades, earlier));
  if (typed.empty()) return;
  fs::path copy = out / "gradebook-edited.csv";
  for (int number = 2; fs::exists(copy); ++number) copy = out / fmt::format("gradebook-edited-{}.csv", number);
  write_file(copy, read_file(file), 0660);
  print_warning(fmt::format(
      "the last gradebook.csv may have grades that are neither Arena's nor the roster's, and the new one lacks them. "
      "It is now {}; give that as --roster to keep them:\n{}",
      copy.string(), join(typed, "\n")));
}

bool adds_to_the_class(const Download& download, const fs::path& out) {
  if (download.handins.size() != 1) return false;
  std::set<std::string> others;
  for (const auto& [name, grade] : read_earlier_grades(out).value_or(EarlierGrades{})) {
    if (grade.settled && !grade.entrant.empty() && grade.entrant != download.handins[0].name)
      others.insert(grade.entrant);
  }
  return others.size() > 1;
}

void doubt_vanished_work(std::vector<Student>& students, const Assignment& assignment, const fs::path& out) {
  const bool as_zero = assignment.gradebook.missing_as_zero;
  if (!as_zero && assignment.bonus.points.empty()) return;
  const EarlierGrades earlier = read_earlier_grades(out).value_or(EarlierGrades{});
  // A platform's id, which ends the name, outlasts a change to the rest.
  const auto id_in = [](const std::string& name) { return name.substr(name.rfind('_') + 1); };
  std::set<std::string> present;
  for (const Student& student : students) {
    if (student.handin != nullptr) present.insert(id_in(student.handin->name));
  }
  std::set<std::string> vanished;
  for (const auto& [name, grade] : earlier) {
    if (grade.settled && !grade.entrant.empty() && !present.contains(id_in(grade.entrant)))
      vanished.insert(grade.entrant);
  }
  if (vanished.empty()) return;
  for (Student& student : students) {
    student.may_have_handed_in |= as_zero && student.match == Student::Match::missing;
    student.doubt_if_placed =
        "their place for the bonus depends on work that is not in this download; grade all the work together, or "
        "this again if its authors have left";
  }
  print_warning(fmt::format("these were graded here last time and are not in this download{}: {}",
                            as_zero ? ", so this time nobody gets a 0 for missing work" : "",
                            fmt::join(vanished, "; ")));
}

bool holds_a_class(const fs::path& out) {
  if (fs::exists(out / class_marker)) return true;
  // Version 1 left no marker.
  std::set<std::string> entrants;
  for (const auto& [name, grade] : read_earlier_grades(out).value_or(EarlierGrades{})) entrants.insert(grade.entrant);
  const bool has_absentees = entrants.erase("") > 0;
  // A later version that was given a roster left given.json, and would have marked a class.
  const bool had_roster = has_absentees || fs::exists(out / "gradebook.csv");
  return entrants.size() > 1 || (had_roster && !fs::exists(out / "given.json"));
}

void mark_as_class(const fs::path& out) {
  if (!fs::exists(out / class_marker)) write_file(out / class_marker, "");
}

}  // namespace arena::referee::grading
