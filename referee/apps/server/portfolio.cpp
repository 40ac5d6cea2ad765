#include "referee/apps/server/portfolio.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace arena::referee::server {
namespace {

std::string why_not_latest(const Portfolio& portfolio, const Upload& entry) {
  const Upload& latest = portfolio.submissions.back();
  if (portfolio.chosen == entry.id)
    return fmt::format("You chose submission {}, so it counts, and not your latest, submission {}.", entry.id,
                       latest.id);
  const bool is_too_late = portfolio.is_past_cutoff(latest) && !portfolio.is_past_cutoff(entry);
  return fmt::format("Submission {} {}, so submission {} still counts.", latest.id,
                     is_too_late ? "came after the cut-off and would earn nothing" : "does not build", entry.id);
}

}  // namespace

std::optional<Upload> Portfolio::entry() const {
  if (submissions.empty()) return std::nullopt;
  return std::ranges::max(submissions, {}, [&](const Upload& upload) {
    return std::tuple(upload.id == chosen, !is_past_cutoff(upload), upload.builds.value_or(true), upload.id);
  });
}

std::optional<Upload> Portfolio::entry_on_time() const {
  Portfolio on_time = *this;
  std::erase_if(on_time.submissions, [&](const Upload& upload) { return is_late(upload); });
  return on_time.entry();
}

std::vector<std::string> Portfolio::warnings(bool may_choose) const {
  const std::optional<Upload> counts = entry();
  if (!counts) return {};
  std::vector<std::string> sentences;
  if (counts->id != submissions.back().id) sentences.push_back(why_not_latest(*this, *counts));
  if (counts->builds == false)
    sentences.push_back(fmt::format("Submission {} is the one that counts, and it does not build.", counts->id));
  const grading::Lateness lateness = due.lateness_at(counts->received);
  if (!lateness.late) return sentences;
  sentences.push_back(
      fmt::format("Submission {} counts, and is late. {}{}", counts->id, lateness.reason, lateness.balance));
  if (const std::optional<Upload> on_time = entry_on_time(); may_choose && on_time && on_time->builds != false)
    sentences.push_back(fmt::format("You can choose submission {}, which was on time.", on_time->id));
  return sentences;
}

Portfolio portfolio_of(const Ledger& ledger, const DueDates& due_dates, const Participant& participant,
                       std::optional<Moment> as_of) {
  Portfolio portfolio{due_dates.of(ledger, participant), ledger.submissions(participant.id),
                      ledger.chosen(participant.id, as_of)};
  std::erase_if(portfolio.submissions,
                [&](const Upload& upload) { return upload.cancelled || (as_of && upload.received > *as_of); });
  if (std::ranges::count(portfolio.submissions, portfolio.chosen.value_or(0), &Upload::id) == 0)
    portfolio.chosen.reset();
  return portfolio;
}

std::vector<Upload> all_entries(const Ledger& ledger, const DueDates& due_dates, std::optional<Moment> as_of,
                                const std::function<bool(const Upload&)>& is_ready) {
  std::vector<Upload> entries;
  for (const Participant& participant : ledger.participants()) {
    if (participant.disqualified) continue;
    Portfolio portfolio = portfolio_of(ledger, due_dates, participant, as_of);
    if (is_ready) std::erase_if(portfolio.submissions, std::not_fn(is_ready));
    if (const std::optional<Upload> entry = portfolio.entry()) entries.push_back(*entry);
  }
  return entries;
}

}  // namespace arena::referee::server
