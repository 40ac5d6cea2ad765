#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "referee/apps/server/due_date.hpp"

namespace arena::referee::server {

/// One participant's submissions as they stood at some moment, and which of them counts.
struct Portfolio {
  DueDate due;
  /// Oldest first, without those that were cancelled.
  std::vector<Upload> submissions;
  std::optional<std::int64_t> chosen;

  /// The chosen one, or else the latest. One that came after the cut-off, and then one that is known not to build,
  /// gives way to any that does not share its flaw.
  std::optional<Upload> entry() const;
  /// The entry, had there been no late work.
  std::optional<Upload> entry_on_time() const;
  bool is_late(const Upload& upload) const { return due.lateness_at(upload.received).late; }
  bool is_past_cutoff(const Upload& upload) const { return due.lateness_at(upload.received).past_cutoff; }
  /// What the participant might not expect of the entry, sentence by sentence.
  std::vector<std::string> warnings(bool may_choose) const;
};

Portfolio portfolio_of(const Ledger& ledger, const DueDates& due_dates, const Participant& participant,
                       std::optional<Moment> as_of);

/// The entry of each participant who has one and is not disqualified. If `is_ready` is set, only such submissions are
/// considered.
std::vector<Upload> all_entries(const Ledger& ledger, const DueDates& due_dates, std::optional<Moment> as_of,
                                const std::function<bool(const Upload&)>& is_ready = {});

}  // namespace arena::referee::server
