#include "referee/apps/grading/grades/late_cost.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"

namespace arena::referee::grading {
namespace {

/// The days begun on the calendar of `zone`, where one may have 23 or 25 hours.
Moment days_late(Moment submitted, Moment due, const std::string& zone) {
  if (submitted <= due) return 0;
  Moment days = std::max<Moment>(1, (submitted - due) / seconds_a_day);
  while (days_after(due, static_cast<double>(days), zone) < submitted) ++days;
  return days;
}

double uncapped_share(Moment days, const LatePolicy& policy) {
  if (days == 0) return 0;
  return policy.per_day ? *policy.per_day * static_cast<double>(days) : policy.flat.value_or(0);
}

double capped(double share, const LatePolicy& policy) { return std::min(share, policy.cap.value_or(1)); }

std::string loss(double uncapped, const LatePolicy& policy) {
  const double share = capped(uncapped, policy);
  if (share <= 0) return "";
  return fmt::format(", which costs {}% of the points{}", points_text(100 * share),
                     policy.cap && uncapped > share + rounding_error ? ", the most that it can" : "");
}

std::optional<Moment> cutoff_for(Moment due, const LatePolicy& policy) {
  if (policy.cutoff_days) return days_after(due, *policy.cutoff_days, policy.time_zone);
  return policy.cutoff ? std::optional(std::max(*policy.cutoff, due)) : std::nullopt;
}

int usable_slip_days(const Student& student, const LatePolicy& policy) {
  if (!policy.counts_slip_days() || student.excused) return 0;
  return std::min(student.slip_days_left, policy.slip->most_at_once.value_or(student.slip_days_left));
}

/// None are spent where they would save nothing.
int slip_days_for(Moment days, const Student& student, const LatePolicy& policy) {
  const auto usable = static_cast<int>(std::min<Moment>(days, usable_slip_days(student, policy)));
  const double with = capped(uncapped_share(days - usable, policy), policy);
  return with + rounding_error < capped(uncapped_share(days, policy), policy) ? usable : 0;
}

std::string slip_balance(int spent, const Student& student, const LatePolicy& policy) {
  if (!policy.slip) return "";
  if (!policy.slip->counted) return " Slip days are not counted here: your instructor applies them later.";
  return fmt::format(" You have {} left.", counted(student.slip_days_left - spent, "slip day"));
}

Lateness lateness_by_time(Moment submitted, Moment due, const Student& student, const LatePolicy& policy, Slip slip) {
  if (submitted <= due) return {};
  const std::string& zone = policy.time_zone;
  const std::string times =
      fmt::format("Handed in on {} and due on {}", moment_in_words(submitted, zone), moment_in_words(due, zone));
  const Moment counted_as = submitted - Moment{60} * policy.grace_minutes;
  const std::string grace = "grace period of " + counted(policy.grace_minutes, "minute");
  if (counted_as <= due) return {false, 0, fmt::format("{}: within the {}.", times, grace)};
  if (const std::optional<Moment> cutoff = cutoff_for(due, policy); cutoff && counted_as > *cutoff)
    return {.late = true,
            .share = 1,
            .reason = fmt::format("{}: work after the cut-off on {}{} earns nothing.", times,
                                  moment_in_words(*cutoff, zone), policy.grace_minutes > 0 ? " and its " + grace : ""),
            .past_cutoff = true};
  const Moment days = days_late(counted_as, due, zone);
  const int spent = slip == Slip::spend ? slip_days_for(days, student, policy) : 0;
  const double share = uncapped_share(days - spent, policy);
  return {true,
          capped(share, policy),
          fmt::format("{}: {} late{}{}.", times, counted(days, "day"),
                      spent > 0 ? ", less " + counted(spent, "slip day") : "", loss(share, policy)),
          spent,
          false,
          slip_balance(spent, student, policy)};
}

}  // namespace

Lateness lateness_of(const Student& student, const LatePolicy& policy, Slip slip) {
  if (student.submitted && student.due)
    return lateness_by_time(*student.submitted, *student.due, student, policy, slip);
  if (!student.marked_late) return {};
  if (student.extended) return {false, 0, "Marked late, but the extension covers it."};
  // A mark means that at least one day was begun.
  const double share = policy.flat.value_or(policy.per_day.value_or(0));
  return {true, capped(share, policy), fmt::format("Marked late{}.", loss(share, policy))};
}

std::string doubt_of_late_mark(const Student& student, const LatePolicy& policy) {
  if ((student.submitted && student.due) || !student.marked_late || student.extended || student.excused) return "";
  const double dearest = std::max(policy.flat.value_or(0), policy.per_day.value_or(0));
  if (!policy.has_cutoff() && capped(dearest, policy) <= 0) return "";
  const std::string advice = "; that takes a due date, and a --roster with a column headed 'submitted'";
  if (usable_slip_days(student, policy) > 0) return "it is marked late, but slip days need its time" + advice;
  if (policy.flat || (policy.grace_minutes == 0 && !policy.has_cutoff())) return "";
  return "it is marked late, but a grace period or a cut-off needs its time" + advice + ". Or set flat in [late]";
}

}  // namespace arena::referee::grading
