#include "referee/apps/server/organiser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "arena/core/keyed_stream.hpp"
#include "arena/core/mapped.hpp"
#include "arena/core/suggest.hpp"
#include "arena/core/text.hpp"
#include "referee/apps/server/portfolio.hpp"
#include "referee/base/sheets/ids.hpp"
#include "referee/base/sheets/names.hpp"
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

std::vector<Column> token_columns() { return {{"id"}, {"name"}, {"email"}, {"pseudonym"}, {"token"}}; }

std::string give_token(Ledger& ledger, const Participant& participant) {
  const std::string token = "arena_" + random_hex();
  ledger.set_token(participant.key, token);
  return csv_row(token_columns(), {participant.key, participant.name, participant.email, participant.pseudonym, token});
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

std::string described(const Participant& participant) {
  return participant.name == participant.key ? participant.name
                                             : fmt::format("{} ({})", participant.name, participant.key);
}

}  // namespace

std::string take_unique(const std::string& wanted, std::set<std::string>& taken, const char* form) {
  std::string name = wanted;
  for (int number = 2; !taken.insert(to_lower(name)).second; ++number)
    name = fmt::format(fmt::runtime(form), wanted, number);
  return name;
}

Participant participant_called(const Ledger& ledger, const std::string& who) {
  const std::vector<Participant> all = ledger.participants();
  const bool is_shared = std::ranges::count(all, who + " (2)", &Participant::name) > 0 ||
                         (!who.empty() && std::ranges::count(all, who, &Participant::email) > 1);
  if (is_shared && std::ranges::count(all, who, &Participant::key) == 0) {
    throw InputError(fmt::format("several participants are called '{}'; give the id", who));
  }
  for (const auto field : {&Participant::key, &Participant::email, &Participant::name, &Participant::pseudonym}) {
    if (const auto found = std::ranges::find(all, who, field); found != all.end() && !who.empty()) return *found;
  }
  std::vector<std::string> known;
  for (const Participant& participant : all) known.insert(known.end(), {participant.key, participant.name});
  throw InputError(not_found("participant", who, known));
}

void issue_tokens(Ledger& ledger, const Roster& roster, const std::function<void(std::string_view csv)>& deliver,
                  const std::string& actor) {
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
      participant.other_ids = mapped(entry.other_ids, [](const std::string& id) { return printable_line(id); });
      ledger.enrol(participant);
      if (is_new) csv += give_token(ledger, participant);
    }
    ledger.log(actor, "tokens", counted(ledger.participants().size() - enrolled.size(), "new participant"));
    deliver(csv);
  });
}

std::string reissue_token(Ledger& ledger, const Participant& participant, const std::string& actor) {
  std::string csv = csv_heading(token_columns());
  ledger.atomically([&] {
    csv += give_token(ledger, participant);
    ledger.log(actor, "reissue", described(participant));
  });
  return csv;
}

std::string issue_organiser_token(Ledger& ledger, const std::string& name, const std::string& actor) {
  std::string token = "arena_" + random_hex();
  ledger.atomically([&] {
    ledger.set_organiser_token(name, token);
    ledger.log(actor, "organiser", name);
  });
  return token;
}

std::string revoke_token(Ledger& ledger, const std::string& who, const std::string& actor) {
  std::string name = who;
  ledger.atomically([&] {
    if (std::ranges::count(ledger.organisers(), who) > 0) {
      ledger.set_organiser_token(who, "");
      name = "the organiser " + who;
    } else {
      const Participant participant = participant_called(ledger, who);
      ledger.set_token(participant.key, "");
      name = described(participant);
    }
    ledger.log(actor, "revoke", name);
  });
  return name;
}

void set_disqualified(Ledger& ledger, const Participant& participant, const std::optional<std::string>& reason,
                      const std::string& actor) {
  ledger.atomically([&] {
    ledger.set_disqualified(participant.id, reason);
    ledger.log(actor, reason ? "disqualify" : "reinstate",
               described(participant) + (reason && !reason->empty() ? ": " + *reason : ""));
  });
}

void cancel_upload(Ledger& ledger, const Upload& upload, const std::string& actor) {
  ledger.atomically([&] {
    ledger.cancel(upload);
    if (!upload.is_try) ledger.log(actor, "cancel", upload.called());
  });
}

std::optional<std::string> place_in_final(const Ledger& ledger, const Rules& rules, const Participant& participant) {
  const Phase phase = phase_now(rules, ledger);
  if (phase.open || rules.is_assignment || participant.disqualified) return std::nullopt;
  const std::optional<Upload> entry = portfolio_of(ledger, DueDates(rules), participant, phase.deadline).entry();
  if (!entry) return std::nullopt;
  if (ledger.judgement(*entry, Round::final)) return "played";
  return entry->builds == false ? "does not build" : "waiting";
}

std::string participants_table(const Ledger& ledger, const Rules& rules, bool colour) {
  const Phase phase = phase_now(rules, ledger);
  const DueDates due_dates(rules);
  std::vector<Row> rows;
  for (const Participant& participant : ledger.participants()) {
    const std::optional<Upload> entry = portfolio_of(ledger, due_dates, participant, phase.deadline).entry();
    rows.push_back(
        {participant.key, participant.name, participant.pseudonym, participant.has_token ? "valid" : "revoked",
         std::to_string(ledger.submissions(participant.id).size()), entry ? iso_moment(entry->received, "") : "-",
         place_in_final(ledger, rules, participant).value_or(participant.disqualified ? "disqualified" : "-")});
  }
  return terminal_table({{"id"}, {"name"}, {"pseudonym"}, {"token"}, {"submissions", true}, {"entry"}, {"final"}}, rows,
                        colour);
}

std::string actions_table(const Ledger& ledger, bool colour) {
  std::vector<Row> rows;
  for (const LoggedAction& action : ledger.actions())
    rows.push_back({iso_moment(action.time, ""), action.actor, action.action, action.subject});
  std::ranges::reverse(rows);
  return terminal_table({{"time"}, {"who"}, {"action"}, {"subject"}}, rows, colour);
}

}  // namespace arena::referee::server
