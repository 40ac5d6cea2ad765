#pragma once

#include <string>

#include "referee/apps/grading/grades/students.hpp"

namespace arena::referee::grading {

struct Lateness {
  bool late = false;
  /// Of the points earned.
  double share = 0;
  /// In a student's words; empty if there is nothing to say.
  std::string reason;
  /// Those that this work uses.
  int slip_days = 0;
  bool past_cutoff = false;
  /// What follows `reason` for the student alone: the slip days that they have left.
  std::string balance;
};

/// Slip days are kept where the work has no points to save.
enum class Slip { spend, keep };

/// A time of submission wins over a late mark. The clock is never asked.
Lateness lateness_of(const Student& student, const LatePolicy& policy, Slip slip = Slip::spend);

/// Why a late mark without a time does not tell what this student's work costs; empty if it does.
std::string doubt_of_late_mark(const Student& student, const LatePolicy& policy);

}  // namespace arena::referee::grading
