#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "referee/base/sheets/roster.hpp"

// Moodle's grading worksheet. Its headings follow the site's language, but its columns always come in this order:
//   participant, [name, email and other fields], status, [opens, due, closes], [group], [marker],
//   grade, maximum, [workflow], can be changed, time of submission, [online text], time of grading, [feedback]
namespace arena::referee {

/// Whether a cell seems to hold a date and a time, even if they cannot be read.
bool looks_dated(std::string_view cell);

/// The number in "Participant 123" or "Teilnehmer/in123".
std::optional<std::string> participant_number(const std::string& cell);

/// The column of participants, if the rows beneath the roster's headings are a worksheet.
std::optional<std::size_t> participant_column(const Roster& roster);

/// Whether any column has Moodle's participants, as a worksheet still does after it was rearranged.
bool names_participants(const Roster& roster);

/// Finds, by their content and place, those of the roster's `columns` that no heading has given.
void place_worksheet_columns(Roster& roster, std::size_t participants);

/// What a cell such as "Submitted for grading - 2 days late - Extension granted until: …" says, in any language.
struct WorksheetStatus {
  bool late = false;
  /// The words that end with the new due date; empty without an extension.
  std::string extension;
};
WorksheetStatus read_worksheet_status(const std::string& cell);

}  // namespace arena::referee
