#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "referee/base/sheets/sheet.hpp"

namespace arena::referee {

/// One person on a roster. Any of the texts may be empty, but not all of `id`, `name` and `email`.
struct RosterEntry {
  /// In the roster's sheet.
  std::size_t row = 0;
  /// As text, leading zeros and all. On a Moodle worksheet it is the participant's number.
  std::string id;
  std::string name;
  std::string email;
  /// Student numbers and logins besides `id`.
  std::vector<std::string> other_ids;
  std::string group;
  /// The time of submission and Moodle's status, as they are written.
  std::string submitted;
  std::string status;
};

/// A list of people: Canvas's gradebook export, Moodle's grading worksheet in any language, a sheet with headings such
/// as "id", "name" or "email", or a bare list with one name to a line.
struct Roster {
  enum class Kind { plain, canvas, moodle };

  Sheet sheet;
  Kind kind = Kind::plain;
  /// Empty for a bare list.
  std::optional<std::size_t> heading_row;
  /// Canvas's "Points Possible" row.
  std::optional<std::size_t> points_row;
  std::vector<RosterEntry> entries;

  std::vector<std::string> headings() const;
  /// The first column with one of these headings, whatever their case and punctuation.
  std::optional<std::size_t> column(const std::vector<std::string>& candidates) const;
};

/// `id_heading` names the column of ids where it would not be recognised. Throws `InputError` with file and line.
Roster read_roster(const std::filesystem::path& path, const std::string& id_heading = "");

}  // namespace arena::referee
