#include "referee/base/sheets/worksheet.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "arena/core/text.hpp"
#include "referee/base/sheets/names.hpp"

namespace arena::referee {
namespace {

using Cells = std::vector<std::string>;

constexpr std::string_view status_joint = " - ";

bool has_digit(std::string_view cell) { return cell.find_first_of(decimal_digits) != std::string::npos; }
bool is_figure(const std::string& cell) { return parse_decimal(cell).has_value(); }
bool is_unset(const std::string& cell) { return cell.empty() || cell == "-"; }
bool is_remarked_on(const std::string& cell) { return cell.find(status_joint) != std::string::npos; }
bool is_address(const std::string& cell) { return cell.find('@') != std::string::npos; }

bool has_year(std::string_view text) {
  return std::ranges::any_of(split(text, " ,."),
                             [](std::string_view word) { return word.size() == 4 && is_digits(word); });
}

/// The cells of each column, in the rows that name a participant.
std::vector<Cells> worksheet_cells(const Roster& roster, std::size_t participants) {
  std::vector<Cells> columns(roster.sheet.columns(*roster.heading_row));
  for (std::size_t row = *roster.heading_row + 1; row < roster.sheet.rows(); ++row) {
    if (!participant_number(roster.sheet.text(row, participants))) continue;
    for (std::size_t column = 0; column < columns.size(); ++column)
      columns[column].push_back(roster.sheet.text(row, column));
  }
  return columns;
}

/// The same number in every row, after a column of grades.
std::optional<std::size_t> place_of_maximum(const std::vector<Cells>& columns) {
  const auto is_ungraded_or_figure = [](const std::string& cell) { return cell.empty() || is_figure(cell); };
  for (std::size_t column = columns.size(); column-- > 3;) {
    const Cells& cells = columns[column];
    const bool constant = is_figure(cells[0]) && std::ranges::count(cells, cells[0]) == std::ssize(cells);
    if (constant && 2 * std::ranges::count_if(columns[column - 1], is_ungraded_or_figure) >= std::ssize(cells))
      return column;
  }
  return std::nullopt;
}

/// The first of the two columns of times after the maximum. A lone one may be the time of grading, if there are grades.
std::optional<std::size_t> place_of_submitted(const std::vector<Cells>& columns, std::size_t maximum) {
  const auto is_time = [](const std::string& cell) { return cell == "-" || has_digit(cell); };
  std::vector<std::size_t> times;
  for (std::size_t column = maximum + 1; column < columns.size(); ++column) {
    if (std::ranges::any_of(columns[column], is_time)) times.push_back(column);
  }
  if (times.empty() || (times.size() == 1 && std::ranges::any_of(columns[maximum - 1], is_figure))) return std::nullopt;
  return times[0];
}

/// Whether a column holds nothing but the dates of overrides.
bool is_for_dates(const Cells& cells) {
  const auto is_date = [](const std::string& cell) { return looks_dated(cell) && !is_remarked_on(cell); };
  return std::ranges::all_of(cells, is_unset) || std::ranges::any_of(cells, is_date);
}

/// Among the columns from `first` up to `grade`, those of dates come in a run of three, right after the status.
void place_due_date(Roster::Columns& places, const std::vector<Cells>& columns, std::size_t first, std::size_t grade) {
  std::size_t end = grade;
  while (end > first && (!is_for_dates(columns[end - 1]) || std::ranges::all_of(columns[end - 1], is_unset))) --end;
  if (end <= first || places.due) return;
  std::size_t start = end - 1;
  while (start > first && is_for_dates(columns[start - 1])) --start;
  while (end < grade && is_for_dates(columns[end])) ++end;
  if (end - start < 3) {
    places.unexplained_dates = start;
    return;
  }
  places.due = start + 1;
  if (!places.status) places.status = start - 1;
}

/// Its first words are one of a few states. Without a remark in any row, it tells nothing and need not be found.
bool is_for_status(const Cells& cells) {
  constexpr std::size_t most_states = 5;
  std::set<std::string> states;
  for (const std::string& cell : cells) states.insert(cell.substr(0, cell.find(status_joint)));
  return std::ranges::any_of(cells, is_remarked_on) && states.size() <= most_states && !states.contains("") &&
         std::ranges::none_of(states, has_digit);
}

void place_status_and_group(Roster::Columns& places, const std::vector<Cells>& columns, std::size_t first,
                            std::size_t grade) {
  std::vector<std::size_t> worded, statuses;
  for (std::size_t column = first; column < grade; ++column) {
    if (is_for_dates(columns[column]) || column == places.email) continue;
    worded.push_back(column);
    if (is_for_status(columns[column])) statuses.push_back(column);
  }
  if (!places.status && statuses.size() == 1) places.status = statuses[0];
  places.status_in_doubt = !places.status && !statuses.empty();
  if (places.group) return;
  if (places.status) {
    if (const auto next = std::ranges::upper_bound(worded, *places.status); next != worded.end()) places.group = *next;
  } else if (worded.size() > 2) {
    places.group = worded.back();
  }
}

/// Whether every row has the same word and a number there.
bool numbers_participants(const Roster& roster, std::size_t column) {
  const std::size_t first = *roster.heading_row + 1;
  const auto word = [&](std::size_t row) { return std::string(trim(roster.sheet.text(row, column), decimal_digits)); };
  for (std::size_t row = first; row < roster.sheet.rows(); ++row) {
    if (!word(row).empty() && word(row) != word(first)) return false;
  }
  return true;
}

/// Whether a cell begins as "Participant" does in the commoner languages.
bool has_moodles_word(const std::string& cell) {
  return std::ranges::any_of(split("Particip Partecip Teilnehmer Deelnemer Deltag Deltak Uczestnik Osallistuja"),
                             [&](std::string_view word) { return cell.starts_with(word); });
}

bool begins_beyond_ascii(const std::string& cell) { return (cell[0] & 0x80) != 0; }

/// After the maximum, Moodle says whether the grade can be changed, and then gives times.
bool ends_like_worksheet(const std::vector<Cells>& columns, std::size_t maximum) {
  const auto is_word = [](const std::string& cell) { return !is_unset(cell) && !has_digit(cell); };
  const auto has_times = [](const Cells& cells) {
    return std::ranges::any_of(cells, [](const std::string& cell) { return cell == "-" || looks_dated(cell); });
  };
  return maximum + 2 < columns.size() && std::ranges::all_of(columns[maximum + 1], is_word) &&
         std::ranges::any_of(std::span(columns).subspan(maximum + 2), has_times);
}

/// Any list may number its people "student01" and so on, so the word must be Moodle's or the other columns in place.
bool is_worksheet_by_shape(const Roster& roster, std::size_t participants) {
  constexpr std::size_t fewest_columns = 5;
  const std::vector<Cells> columns = worksheet_cells(roster, participants);
  if (columns.size() < fewest_columns) return false;
  const std::string& cell = columns[participants][0];
  if (cell[0] >= 'a' && cell[0] <= 'z') return false;
  const bool may_be_login = cell.find_first_of(" /") == std::string::npos && !begins_beyond_ascii(cell);
  const bool has_plain_headings = roster.column({"id", "student", "name", "username", "login"}).has_value();
  if (!may_be_login && !has_plain_headings) return true;
  const std::optional<std::size_t> maximum = place_of_maximum(columns);
  return maximum && (has_moodles_word(cell) || ends_like_worksheet(columns, *maximum));
}

/// Unlike sections and groups, participants have a number each.
bool holds_participants(const Roster& roster, std::size_t column) {
  std::set<std::string> numbers;
  for (const RosterEntry& entry : roster.entries) {
    const std::string cell = roster.sheet.text(entry.row, column);
    const std::optional<std::string> number = participant_number(cell);
    if (!number || !(has_moodles_word(cell) || begins_beyond_ascii(cell))) continue;
    if (!numbers.insert(*number).second) return false;
  }
  return 2 * numbers.size() > roster.entries.size();
}

}  // namespace

bool looks_dated(std::string_view cell) {
  // A day, a year, an hour and a minute.
  return count_numbers(cell) >= 4 &&
         (cell.find_first_of(":/") != std::string::npos || cell.find("20") != std::string::npos);
}

std::optional<std::string> participant_number(const std::string& cell) {
  constexpr std::size_t shortest_word = 5;
  const std::size_t digits = cell.find_last_not_of(decimal_digits) + 1;
  if (digits < shortest_word || digits == cell.size() || has_digit(cell.substr(0, digits))) return std::nullopt;
  return cell.substr(digits);
}

std::optional<std::size_t> participant_column(const Roster& roster) {
  if (!roster.heading_row || *roster.heading_row + 1 >= roster.sheet.rows()) return std::nullopt;
  // pandas puts its index first, with no heading.
  const std::size_t column = roster.sheet.text(*roster.heading_row, 0).empty() ? 1 : 0;
  const std::string first = roster.sheet.text(*roster.heading_row + 1, column);
  if (!participant_number(first)) return std::nullopt;
  const bool is_english = roster.column({"identifier"}) == column && has_moodles_word(first);
  if (is_english || (numbers_participants(roster, column) && is_worksheet_by_shape(roster, column))) return column;
  return std::nullopt;
}

bool names_participants(const Roster& roster) {
  for (std::size_t column = 0; column < roster.headings().size(); ++column) {
    if (holds_participants(roster, column)) return true;
  }
  return false;
}

void place_worksheet_columns(Roster& roster, std::size_t participants) {
  const std::vector<Cells> columns = worksheet_cells(roster, participants);
  Roster::Columns& places = roster.columns;
  const std::size_t first = participants + 1;
  if (roster.column({"identifier"}) && roster.column({"grade"})) {
    places.maximum = roster.column({"maximum grade"});
    return;
  }
  places.maximum = place_of_maximum(columns);
  const std::size_t grade = places.maximum ? *places.maximum - 1 : columns.size();
  for (std::size_t column = first; column < grade && !places.email; ++column) {
    if (std::ranges::any_of(columns[column], is_address)) places.email = column;
  }
  if (places.maximum) {
    if (!places.submitted) places.submitted = place_of_submitted(columns, *places.maximum);
    place_due_date(places, columns, first, grade);
    place_status_and_group(places, columns, first, grade);
  }
  // Under blind marking there are no names.
  if (!places.name && first + 1 < grade && places.status != first) places.name = first;
}

WorksheetStatus read_worksheet_status(const std::string& cell) {
  WorksheetStatus status;
  for (std::size_t at = cell.find(status_joint); at != std::string::npos;) {
    const std::size_t start = at + status_joint.size();
    at = cell.find(status_joint, start);
    const std::string remark = cell.substr(start, at - start);
    if (count_numbers(remark) > 2 || has_year(remark)) {
      status.extension = cell.substr(start);
      break;
    }
    status.late = status.late || (has_digit(remark) && !remark.ends_with("early"));
  }
  return status;
}

}  // namespace arena::referee
