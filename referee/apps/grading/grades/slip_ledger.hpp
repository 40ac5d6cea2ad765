#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "referee/apps/grading/grades/class_sheet.hpp"
#include "referee/apps/grading/grades/grades.hpp"

namespace arena::referee::grading {

inline constexpr const char* slip_ledger_name = "slip-days.csv";

/// The slip days that each student used, with a column for each assignment. This assignment's own column is never
/// counted and always worked out afresh, which is why a regrade cannot spend a day twice.
class SlipLedger {
 public:
  /// Gives each student their `slip_days_left`, or a doubt. It points into `students`. `roster` may be null.
  /// Throws `InputError`.
  SlipLedger(std::vector<Student>& students, const Assignment& assignment, Layout layout, const Roster* roster);

  /// Reads what the last grading wrote to `file`, if anything, so that those whose work is not here now keep the days
  /// that it used. Throws `InputError`.
  void recall(const std::filesystem::path& file, std::vector<Student>& students);

  /// What was read, with this assignment's column: the next assignment's `slip_file`.
  std::string csv(const std::vector<Grade>& grades) const;

 private:
  struct Account {
    std::string id, name, email;
    std::optional<int> allowance;
    /// One for each of `earlier_`; empty where it is not known.
    std::vector<std::optional<int>> used;
    /// Several if it is in doubt which work is this person's, and none if they have left.
    Students holders;
    /// What this assignment used when it was last graded.
    int recalled = 0;
  };

  void read(const Given& file, std::vector<Student>& students);
  std::vector<std::size_t> read_headings(const ClassSheet& sheet);
  void open_accounts(std::vector<Student>& students, Layout layout, const Roster* roster);
  void recall_days(const ClassSheet& sheet, std::size_t column, std::vector<Student>& students);
  Account& account_of_absentee(const RosterEntry& row);
  void tell_balance(const Account& account, int allowance) const;

  std::string own_heading_;
  std::vector<std::string> earlier_;
  std::vector<Account> accounts_;
  /// A row that matters and fits nobody, and so may belong to anybody who has none.
  std::optional<Given> stray_;
  /// Whether the file that was read has days under this assignment's own heading.
  bool drops_days_ = false;
};

}  // namespace arena::referee::grading
