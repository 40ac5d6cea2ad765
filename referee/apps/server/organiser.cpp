#include "referee/apps/server/organiser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "arena/core/keyed_stream.hpp"
#include "arena/core/suggest.hpp"
#include "arena/core/text.hpp"
#include "referee/base/sheets/ids.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/system/files.hpp"
#include "referee/results/standings/table.hpp"
#include "referee/runs/tournament/secret.hpp"

namespace arena::referee::server {
namespace {

std::string new_pseudonym() {
  constexpr std::array colours = {"Amber", "Azure", "Bronze", "Coral", "Crimson", "Golden", "Indigo", "Ivory",
                                  "Jade",  "Lilac", "Olive",  "Ruby",  "Scarlet", "Silver", "Teal",   "Violet"};
  constexpr std::array animals = {"Badger", "Crane",  "Dolphin", "Falcon", "Ferret", "Finch", "Gecko",  "Heron",
                                  "Ibex",   "Koala",  "Lemur",   "Lynx",   "Marten", "Newt",  "Ocelot", "Otter",
                                  "Panda",  "Puffin", "Quail",   "Raven",  "Stoat",  "Tapir", "Walrus", "Wren"};
  KeyedStream random(hash_of({random_hex()}));
  const char* colour = colours[random.below(colours.size())];
  const char* animal = animals[random.below(animals.size())];
  return fmt::format("{} {} {}", colour, animal, random.between(10, 99));
}

/// `wanted`, or else the first of "wanted (2)", "wanted (3)"... that is not taken; and takes it.
std::string take_unique(const std::string& wanted, std::set<std::string>& taken, const char* form = "{} ({})") {
  std::string name = wanted;
  for (int number = 2; !taken.insert(to_lower(name)).second; ++number)
    name = fmt::format(fmt::runtime(form), wanted, number);
  return name;
}

std::vector<Column> token_columns() { return {{"id"}, {"name"}, {"email"}, {"pseudonym"}, {"token"}}; }

std::string give_token(Ledger& ledger, const Participant& participant) {
  const std::string token = "arena_" + random_hex();
  ledger.set_token(participant.key, token);
  return csv_row(token_columns(), {participant.key, participant.name, participant.email, participant.pseudonym, token});
}

Participant participant_called(const Ledger& ledger, const std::string& who) {
  const std::vector<Participant> all = ledger.participants();
  if (std::ranges::count(all, who + " (2)", &Participant::name) > 0 &&
      std::ranges::count(all, who, &Participant::key) == 0) {
    throw InputError(fmt::format("several participants are called '{}'; give the id", who));
  }
  for (const auto field : {&Participant::key, &Participant::email, &Participant::name, &Participant::pseudonym}) {
    if (const auto found = std::ranges::find(all, who, field); found != all.end() && !who.empty()) return *found;
  }
  std::vector<std::string> known;
  for (const Participant& participant : all) known.insert(known.end(), {participant.key, participant.name});
  throw InputError(not_found("participant", who, known));
}

/// Somebody may already be enrolled under an id as a spreadsheet wrote it, such as 1001.0. Ids of other columns do not
/// count, as they may be another person's key.
std::string key_of(const RosterEntry& entry, const Roster& roster, const std::map<std::string, Participant>& enrolled) {
  const std::string& id = entry.id.empty() ? entry.email : entry.id;
  std::string key = printable_line(id.empty() ? entry.name : id);
  if (entry.id.empty() || enrolled.contains(key)) return key;
  const std::string written = printable_line(roster.sheet.text(entry.row, roster.columns.ids.front()));
  const auto found = std::ranges::find_if(
      enrolled, [&](const auto& known) { return known.first == written || restored_ids({known.first})[0] == key; });
  return found != enrolled.end() ? found->first : key;
}

}  // namespace

void issue_tokens(Ledger& ledger, const Roster& roster, const std::function<void(std::string_view csv)>& deliver) {
  std::map<std::string, Participant> enrolled;
  std::set<std::string> names;
  for (const Participant& known : ledger.participants()) {
    enrolled[known.key] = known;
    names.insert({to_lower(known.name), to_lower(known.pseudonym)});
  }
  std::string csv = csv_heading(token_columns());
  std::set<std::string> listed;
  ledger.atomically([&] {
    for (const RosterEntry& entry : roster.entries) {
      const std::string key = key_of(entry, roster, enrolled);
      if (!listed.insert(key).second)
        throw InputError(fmt::format("'{}' is on the roster twice; give each row an id of its own", key));
      const bool is_new = !enrolled.contains(key);
      Participant participant =
          is_new ? Participant{.key = key, .pseudonym = take_unique(new_pseudonym(), names)} : enrolled.at(key);
      names.erase(to_lower(participant.name));
      participant.name = take_unique(entry.name.empty() ? key : printable_line(entry.name), names);
      participant.email = entry.email;
      ledger.enrol(participant);
      if (is_new) csv += give_token(ledger, participant);
    }
    deliver(csv);
  });
}

std::string reissue_token(Ledger& ledger, const std::string& who) {
  return csv_heading(token_columns()) + give_token(ledger, participant_called(ledger, who));
}

Participant revoke_token(Ledger& ledger, const std::string& who) {
  Participant participant = participant_called(ledger, who);
  ledger.set_token(participant.key, "");
  return participant;
}

std::string participants_table(const Ledger& ledger, const Phase& phase, bool colour) {
  std::vector<Row> rows;
  for (const Participant& participant : ledger.participants()) {
    const std::vector<Upload> uploads = ledger.uploads(participant.id);
    const std::vector<Upload> last = last_of_each(uploads, phase.deadline);
    std::string final = "-";
    if (!phase.open && !last.empty()) final = ledger.judgement(last[0], Round::final) ? "played" : "waiting";
    rows.push_back({participant.key, participant.name, participant.pseudonym,
                    participant.has_token ? "valid" : "revoked", std::to_string(uploads.size()),
                    last.empty() ? "-" : iso_moment(last[0].received, ""), final});
  }
  return terminal_table({{"id"}, {"name"}, {"pseudonym"}, {"token"}, {"submissions", true}, {"last"}, {"final"}}, rows,
                        colour);
}

std::size_t export_submissions(const Ledger& ledger, const Phase& phase, const std::filesystem::path& folder) {
  std::error_code absent;
  if (!std::filesystem::is_empty(folder, absent) && !absent)
    throw InputError(folder, 0, "this folder is not empty; export to a new one");
  make_folder(folder / "submissions");
  const std::vector<Column> columns = {{"id"}, {"name"}, {"email"}, {"submitted"}};
  std::string roster = csv_heading(columns);
  std::set<std::string> folders;
  std::size_t submitted = 0;
  for (const Participant& participant : ledger.participants()) {
    const std::string own = take_unique(safe_file_name(participant.key), folders, "{}-{}");
    const std::vector<Upload> uploads = ledger.uploads(participant.id);
    for (const Upload& upload : uploads)
      write_file(folder / "history" / own / std::to_string(upload.id) / upload.file_name, ledger.content(upload));
    const std::vector<Upload> last = last_of_each(uploads, phase.deadline);
    if (!last.empty()) write_file(folder / "submissions" / own / last[0].file_name, ledger.content(last[0]));
    roster += csv_row(columns,
                      {own, participant.name, participant.email, last.empty() ? "" : iso_moment(last[0].received, "")});
    submitted += last.size();
  }
  write_file(folder / "roster.csv", roster);
  return submitted;
}

}  // namespace arena::referee::server
