#pragma once

#include <optional>
#include <string>
#include <vector>

#include "referee/base/config/config_table.hpp"
#include "referee/base/sheets/moment.hpp"

namespace arena::referee::grading {

struct Extension {
  /// An id, an email address or a name.
  Given student;
  /// The student's own due date, or else the days that are added to everyone's.
  std::optional<Moment> due;
  double days = 0;
};

/// Late days that cost nothing, from an allowance for the whole course.
struct SlipDays {
  int allowance = 0;
  std::optional<int> most_at_once;
  /// What earlier assignments used.
  std::optional<Given> file;
  /// False where one submission is graded with no knowledge of the class.
  bool counted = true;
};

struct LatePolicy {
  std::optional<Moment> due;
  /// For times that are written without an offset, and for where one day ends.
  std::string time_zone;
  DateOrder date_order = DateOrder::unknown;
  /// Shares of the points earned: for each day begun, for a late mark without a time, and the most that either takes.
  std::optional<double> per_day;
  std::optional<double> flat;
  std::optional<double> cap;
  /// Taken off every time of submission.
  int grace_minutes = 0;
  /// Later work earns nothing. It is a time, or else days after each student's own due date.
  std::optional<Moment> cutoff;
  std::optional<double> cutoff_days;
  std::optional<SlipDays> slip;
  std::vector<Extension> extensions;

  bool has_cutoff() const { return cutoff || cutoff_days; }
  bool has_penalty() const { return per_day || flat || has_cutoff(); }
  bool counts_slip_days() const { return slip && slip->counted; }
};

/// From the `[late]` and `[extensions]` of an assignment file. Throws `InputError`.
LatePolicy read_late_policy(const ConfigTable& top);

/// Those two tables, without the file of slip days, which tells of the whole class.
std::string late_policy_toml(const LatePolicy& late);

}  // namespace arena::referee::grading
