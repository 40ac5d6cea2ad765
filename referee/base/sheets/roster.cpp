#include "referee/base/sheets/roster.hpp"

#include <algorithm>

#include "arena/core/errors.hpp"
#include "arena/core/suggest.hpp"
#include "arena/core/text.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t largest_roster_mib = 16;
constexpr std::size_t most_title_rows = 12;

using Headings = std::vector<std::string>;

/// The first that a sheet has gives `RosterEntry::id`.
Headings id_headings() {
  return {"id",       "identifier",  "student id",   "sid",   "user id", "id number",  "student number",
          "username", "sis user id", "sis login id", "login", "netid",   "participant"};
}
Headings name_headings() { return {"student", "full name", "name", "student name", "sortable name"}; }
Headings email_headings() { return {"email", "email address", "mail"}; }

std::size_t widest_row(const Sheet& sheet) {
  std::size_t widest = 0;
  for (std::size_t row = 0; row < sheet.rows(); ++row) widest = std::max(widest, sheet.columns(row));
  return widest;
}

/// The number in "Participant 123", in any language.
std::optional<std::string> participant_number(const std::string& cell) {
  const std::size_t digits = cell.find_last_not_of("0123456789") + 1;
  const bool after_word = digits > 1 && (cell[digits - 1] == ' ' || cell.find('/') < digits || (cell[0] & 0x80) != 0);
  return after_word && digits < cell.size() ? std::optional(cell.substr(digits)) : std::nullopt;
}

/// Moodle's worksheet has many columns, of which the first is the same word and a number in every row.
bool is_worksheet(const Roster& roster) {
  constexpr std::size_t fewest_columns = 5;
  const std::size_t first = *roster.heading_row + 1;
  if (first >= roster.sheet.rows() || !participant_number(roster.sheet.text(first, 0))) return false;
  if (roster.column({"identifier"}) == 0) return true;
  const auto word = [&](std::size_t row) { return std::string(trim(roster.sheet.text(row, 0), "0123456789")); };
  for (std::size_t row = first; row < roster.sheet.rows(); ++row) {
    if (!word(row).empty() && word(row) != word(first)) return false;
  }
  return roster.sheet.columns(*roster.heading_row) >= fewest_columns && !roster.column({"id", "student", "name"});
}

void find_headings(Roster& roster, const std::string& id_heading) {
  Headings known = id_heading.empty() ? id_headings() : Headings{id_heading};
  if (id_heading.empty()) {
    for (const Headings& more : {name_headings(), email_headings(), Headings{"last name", "surname"}}) {
      known.insert(known.end(), more.begin(), more.end());
    }
  }
  for (std::size_t row = 0; row < std::min(roster.sheet.rows(), most_title_rows); ++row) {
    roster.heading_row = row;
    if (roster.column(known) || (id_heading.empty() && is_worksheet(roster))) return;
  }
  roster.heading_row = 0;
  const std::string& path = roster.sheet.path();
  if (!id_heading.empty()) throw InputError(path, 1, not_found("column", id_heading, roster.headings()));
  if (widest_row(roster.sheet) > 1) {
    throw InputError(path, 1, "no column is headed id, name or email; rename one, or name it with --id-column");
  }
  roster.heading_row.reset();
}

/// Where each fact about a person is, if anywhere.
struct Columns {
  std::vector<std::size_t> ids;
  std::optional<std::size_t> name, first_name, last_name, email, group, submitted, status;
};

Columns find_columns(const Roster& roster, const std::string& id_heading) {
  if (!roster.heading_row) return {.ids = {0}, .name = 0};
  Columns columns{.name = roster.column(name_headings()),
                  .first_name = roster.column({"first name", "given name"}),
                  .last_name = roster.column({"last name", "surname", "family name"}),
                  .email = roster.column(email_headings()),
                  .group = roster.column({"group", "group name", "team"}),
                  .submitted = roster.column({"submitted", "submitted at", "last modified (submission)"}),
                  .status = roster.column({"status"})};
  Headings headings = id_headings();
  if (!id_heading.empty()) headings.insert(headings.begin(), id_heading);
  if (roster.kind == Roster::Kind::moodle && id_heading.empty()) {
    columns.ids.push_back(0);
    if (!columns.name && !roster.column({"identifier"})) columns.name = 1;
  }
  for (const std::string& heading : headings) {
    const std::optional<std::size_t> column = roster.column({heading});
    if (column && std::ranges::count(columns.ids, *column) == 0) columns.ids.push_back(*column);
  }
  return columns;
}

RosterEntry read_entry(const Roster& roster, const Columns& columns, std::size_t row) {
  const auto text = [&](std::optional<std::size_t> column) { return column ? roster.sheet.text(row, *column) : ""; };
  RosterEntry entry{.row = row,
                    .name = text(columns.name),
                    .email = text(columns.email),
                    .group = text(columns.group),
                    .submitted = text(columns.submitted),
                    .status = text(columns.status)};
  if (entry.name.empty()) entry.name = trim(text(columns.first_name) + " " + text(columns.last_name));
  for (const std::size_t column : columns.ids) {
    if (column == columns.ids.front()) {
      entry.id = text(column);
    } else if (!text(column).empty()) {
      entry.other_ids.push_back(text(column));
    }
  }
  if (roster.kind == Roster::Kind::moodle) entry.id = participant_number(entry.id).value_or(entry.id);
  return entry;
}

}  // namespace

std::vector<std::string> Roster::headings() const {
  std::vector<std::string> headings;
  for (std::size_t column = 0; heading_row && column < sheet.columns(*heading_row); ++column) {
    headings.push_back(sheet.text(*heading_row, column));
  }
  return headings;
}

std::optional<std::size_t> Roster::column(const std::vector<std::string>& candidates) const {
  std::vector<std::string> present = headings();
  for (std::string& heading : present) heading = folded(heading);
  for (const std::string& candidate : candidates) {
    const auto found = std::find(present.begin(), present.end(), folded(candidate));
    if (found != present.end()) return found - present.begin();
  }
  return std::nullopt;
}

Roster read_roster(const std::filesystem::path& path, const std::string& id_heading) {
  Roster roster{Sheet(path, read_file(path, largest_roster_mib))};
  if (roster.sheet.rows() == 0) throw InputError(path, 0, "this roster is empty");
  find_headings(roster, id_heading);
  if (roster.column({"student"}) && roster.column({"id"}) &&
      roster.column({"section", "sis user id", "sis login id"})) {
    roster.kind = Roster::Kind::canvas;
  } else if (roster.heading_row && is_worksheet(roster)) {
    roster.kind = Roster::Kind::moodle;
  }

  const Columns columns = find_columns(roster, id_heading);
  for (std::size_t row = roster.heading_row ? *roster.heading_row + 1 : 0; row < roster.sheet.rows(); ++row) {
    RosterEntry entry = read_entry(roster, columns, row);
    if (entry.id.empty() && folded(entry.name) == "pointspossible") {
      roster.points_row = row;
    } else if (!folded(entry.id + entry.name + entry.email).empty()) {
      roster.entries.push_back(std::move(entry));
    }
  }
  if (roster.entries.empty()) throw InputError(path, 0, "this roster lists nobody");
  return roster;
}

}  // namespace arena::referee
