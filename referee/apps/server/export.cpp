#include "referee/apps/server/export.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "arena/core/text.hpp"
#include "referee/apps/grading/downloads/download.hpp"
#include "referee/apps/server/organiser.hpp"
#include "referee/apps/server/portfolio.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/results/standings/table.hpp"

namespace arena::referee::server {
namespace {

/// The names of the participants of whom each thing is to be said.
using Remarks = std::map<std::string, std::vector<std::string>>;

void remark_on(const Participant& participant, const Portfolio& portfolio, Remarks& remarks) {
  const std::optional<Upload> entry = portfolio.entry();
  if (!entry) return;
  const auto say = [&](const char* words) { remarks[words].push_back(participant.name); };
  if (participant.disqualified) return say("these are disqualified, so their work is only in history/");
  if (!entry->builds && !portfolio.chosen && portfolio.submissions.size() > 1) {
    say("the server has not yet judged the latest work of these, so it counts even if it does not build; let it "
        "finish, and export again");
  }
  if (portfolio.is_late(*entry) && portfolio.entry_on_time())
    say("late work counts for these, though they also submitted on time");
  if (!portfolio.is_past_cutoff(*entry) && portfolio.is_past_cutoff(portfolio.submissions.back())) {
    say("the latest work of these came after the cut-off, so earlier work counts; if you grant an extension, export "
        "again");
  }
}

/// An assignment's extensions and marks may go by any id: the key, where no folder can have it, or the roster's others.
std::vector<Column> roster_columns(const std::vector<Participant>& participants, const Rules& rules) {
  std::vector<Column> columns = {{"id"}, {"name"}, {"email"}, {"submitted"}};
  std::size_t others = 0;
  for (const Participant& participant : participants) others = std::max(others, 1 + participant.other_ids.size());
  for (std::size_t index = 0; rules.is_assignment && index < others; ++index)
    columns.push_back({other_id_heading(index)});
  return columns;
}

}  // namespace

Exported export_submissions(Ledger& ledger, const Rules& rules, const std::filesystem::path& folder,
                            const std::string& actor) {
  std::error_code absent;
  if (!std::filesystem::is_empty(folder, absent) && !absent)
    throw InputError(folder, 0, "this folder is not empty; export to a new one");
  make_folder(folder / "submissions");
  const Phase phase = phase_now(rules, ledger);
  const DueDates due_dates(rules);
  const std::vector<Participant> participants = ledger.participants();
  const std::vector<Column> columns = roster_columns(participants, rules);
  const std::vector<Column> time_columns = {{"folder"}, {"received"}};
  std::string roster = csv_heading(columns);
  std::string times = csv_heading(time_columns);
  std::set<std::string> folders;
  Exported exported;
  Remarks remarks;
  for (const Participant& participant : participants) {
    const std::string own = take_unique(safe_file_name(participant.key), folders, "{}-{}");
    for (const Upload& upload : ledger.submissions(participant.id))
      write_file(folder / "history" / own / std::to_string(upload.id) / upload.file_name, ledger.content(upload));
    const Portfolio portfolio = portfolio_of(ledger, due_dates, participant, phase.deadline);
    remark_on(participant, portfolio, remarks);
    const std::optional<Upload> entry = participant.disqualified ? std::nullopt : portfolio.entry();
    const std::string received = entry ? iso_moment(entry->received, "") : "";
    Row row = {own, participant.name, participant.email, received, own == participant.key ? "" : participant.key};
    row.insert(row.end(), participant.other_ids.begin(), participant.other_ids.end());
    row.resize(columns.size());
    roster += csv_row(columns, row);
    if (!entry) continue;
    write_file(folder / "submissions" / own / entry->file_name, ledger.content(*entry));
    times += csv_row(time_columns, {own, received});
    ++exported.entries;
  }
  // Scripts may rely on a tournament's export having only participants there.
  if (rules.is_assignment) write_file(folder / "submissions" / grading::received_times_name, times);
  write_file(folder / "roster.csv", roster);
  for (const auto& [words, names] : remarks) exported.warnings.push_back(words + ": " + join(names, "; "));
  ledger.log(actor, "export", counted(exported.entries, "submission"));
  return exported;
}

}  // namespace arena::referee::server
