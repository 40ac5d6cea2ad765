#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "referee/apps/grading/output/filling.hpp"

namespace arena::referee::grading {

/// A grade as the pages show it.
struct Listed {
  const Grade* grade = nullptr;
  /// The roster's, if it has one.
  std::string name;
  /// Their file in feedback/.
  std::string page;
  /// What `gradebook.csv` holds for them, which may be a grade that somebody typed; with no roster, their total.
  std::optional<double> entered;
  /// Canvas's test student, who is in no figure.
  bool is_test = false;
};

/// How many grades lie in each tenth of the points. The last takes a bonus too.
using Bands = std::array<std::size_t, 10>;

/// The class as `gradebook.csv` has it, or else `grades.csv`.
struct ClassList {
  /// By name. Somebody with two submissions has two.
  std::vector<Listed> rows;
  bool has_roster = false;
  std::size_t students = 0;
  std::size_t excused = 0;
  /// One for each student who has one, from the lowest.
  std::vector<double> grades;

  /// These need a grade.
  double mean() const;
  double median() const;
  Bands bands(double most) const;
};

/// Points into `grades`. `roster` may be null.
ClassList list_class(const std::vector<Grade>& grades, const Roster* roster, const EnteredGrades& entered);

/// The one that Canvas adds to a course when its instructor uses Student View. `roster` may be null.
bool is_test_student(const Student& student, const Roster* roster);

/// Each student's file in feedback/. They differ by more than case, for the sake of other file systems.
std::map<std::string, std::string> page_names(const std::set<std::string>& students);

}  // namespace arena::referee::grading
