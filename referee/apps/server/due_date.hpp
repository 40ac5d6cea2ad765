#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "referee/apps/grading/grades/late_cost.hpp"
#include "referee/apps/server/ledger.hpp"

namespace arena::referee::server {

/// One participant's own due date, and what `arena grade` will take for missing it.
class DueDate {
 public:
  /// It refers to `policy`.
  DueDate(const grading::LatePolicy& policy, std::optional<Moment> moment) : policy_(&policy), moment_(moment) {}

  std::optional<Moment> moment() const { return moment_; }
  grading::Lateness lateness_at(Moment received) const;

 private:
  const grading::LatePolicy* policy_;
  std::optional<Moment> moment_;
};

/// Everyone's, worked out once for each revision of a ledger. Safe from any thread.
class DueDates {
 public:
  /// It refers to `rules`, and so does each date.
  explicit DueDates(const Rules& rules) : policy_(rules.late) {}

  DueDate of(const Ledger& ledger, const Participant& participant) const;

 private:
  const grading::LatePolicy& policy_;
  mutable std::mutex mutex_;
  mutable std::optional<std::int64_t> revision_;
  /// By the participants' keys.
  mutable std::map<std::string, std::optional<Moment>> moments_;
};

/// Warns of each extension that fits no participant, or several.
void check_extensions(const Ledger& ledger, const Rules& rules);

}  // namespace arena::referee::server
