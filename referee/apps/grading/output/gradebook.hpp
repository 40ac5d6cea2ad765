#pragma once

#include <string>
#include <vector>

#include "referee/apps/grading/grades/grades.hpp"
#include "referee/base/sheets/roster.hpp"

namespace arena::referee::grading {

/// The instructor's own sheet, with the column that takes this assignment's grades.
class Gradebook {
 public:
  /// Adds a column if the sheet has none for any assignment. Throws `InputError` if it is not clear which to use.
  Gradebook(Roster roster, const Assignment& assignment);

  const Roster& roster() const { return roster_; }
  bool is_excused(const RosterEntry& entry) const;
  std::size_t column() const { return column_; }
  /// The cell as it is written; empty if it stands for no grade.
  std::string grade_in(const RosterEntry& entry) const;
  /// Moodle drops a grade above the maximum.
  double capped(const RosterEntry& entry, double points) const;
  std::string number_text(double points) const;

 private:
  std::optional<double> maximum(const RosterEntry& entry) const;

  Roster roster_;
  std::size_t column_ = 0;
  std::optional<std::size_t> maximum_column_;
  bool decimal_comma_ = false;
};

}  // namespace arena::referee::grading
