#pragma once

#include <optional>
#include <string>
#include <vector>

#include "referee/apps/grading/grades/roll_call.hpp"

namespace arena::referee::grading {

/// A CSV file in which an instructor says something of each student. Its people are read as a roster's are.
/// Every `InputError` from it has the file and the line.
class ClassSheet {
 public:
  explicit ClassSheet(const Given& file);

  const Roster& roster() const { return roster_; }
  /// Throws if no column has one of these headings, or two have.
  std::size_t required_column(const std::vector<std::string>& headings) const;
  Given cell(const RosterEntry& row, std::size_t column) const;
  /// Whom the row names, as it is written.
  Given key(const RosterEntry& row) const;
  /// One person, a group's members, or nobody. Throws if the row fits several people.
  Students students_of(const RosterEntry& row, const RollCall& roll) const;
  /// The same, but it throws for nobody too.
  Students required_students_of(const RosterEntry& row, const RollCall& roll) const;
  /// Throws for a row that has something in this column and no person.
  void refuse_nameless_rows(std::size_t column) const;
  [[noreturn]] void fail_at_headings(std::string cause) const;

 private:
  Roster roster_;
};

}  // namespace arena::referee::grading
