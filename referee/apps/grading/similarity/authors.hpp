#pragma once

#include "referee/apps/grading/grades/students.hpp"

namespace arena::referee::grading {

/// Whose a hand-in is.
struct Author {
  const Handin* handin = nullptr;
  /// As in `grades.csv`; a group's members are joined by " + ".
  std::string name;
  /// The same for hand-ins that share a student, or a small group of the roster.
  std::size_t team = 0;
};

/// One for each hand-in but that of Canvas's test student, in their order.
std::vector<Author> authors_of(const Download& download, const std::vector<Student>& students);

}  // namespace arena::referee::grading
