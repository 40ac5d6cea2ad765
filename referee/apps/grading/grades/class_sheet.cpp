#include "referee/apps/grading/grades/class_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/suggest.hpp"
#include "arena/core/text.hpp"
#include "referee/base/sheets/names.hpp"

namespace arena::referee::grading {
namespace {

/// Without the empty cells at its end.
std::size_t filled_width(const Sheet& sheet, std::size_t row) {
  std::size_t width = sheet.columns(row);
  while (width > 0 && sheet.text(row, width - 1).empty()) --width;
  return width;
}

/// Unlike a roster, it may have only its headings so far.
Roster read_people(const Given& file) {
  if (!fs::is_regular_file(file.path())) file.fail(fmt::format("there is no file '{}'", file.path().string()));
  Roster bare{Sheet(file.path(), read_file(file.path()))};
  std::size_t filled_rows = 0;
  for (std::size_t row = 0; row < bare.sheet.rows(); ++row) {
    if (filled_width(bare.sheet, row) == 0) continue;
    bare.heading_row = row;
    ++filled_rows;
  }
  if (filled_rows == 0) throw InputError(file.path(), 1, "this file is empty; it needs at least its headings");
  if (filled_rows == 1) return bare;
  try {
    return read_roster(file.path());
  } catch (const InputError& error) {
    // The roster's own advice is a flag that does not apply here.
    throw InputError(file.path(), std::max<std::size_t>(1, error.problems().front().line),
                     "the students must be listed in a column headed id, name, email or student");
  }
}

std::vector<std::string> keys_of(const RosterEntry& row) {
  std::vector<std::string> keys{row.id, row.email, row.name};
  keys.insert(keys.end(), row.other_ids.begin(), row.other_ids.end());
  std::erase(keys, "");
  return keys;
}

}  // namespace

ClassSheet::ClassSheet(const Given& file) : roster_(read_people(file)) {
  if (!roster_.heading_row) fail_at_headings("it needs headings, with id, name, email or student among them");
  const Sheet& sheet = roster_.sheet;
  for (const RosterEntry& row : roster_.entries) {
    if (filled_width(sheet, row.row) > sheet.columns(*roster_.heading_row))
      key(row).fail("this row has more cells than there are headings; put quotes round a cell that holds a comma");
  }
}

std::size_t ClassSheet::required_column(const std::vector<std::string>& headings) const {
  const std::vector<std::string> present = roster_.headings();
  const std::optional<std::size_t> column = roster_.column(headings);
  if (!column) fail_at_headings(not_found("column", headings.front(), present));
  if (std::ranges::count(present, folded(present[*column]), folded) > 1)
    fail_at_headings(fmt::format("two columns are headed '{}'; rename one", present[*column]));
  return *column;
}

Given ClassSheet::cell(const RosterEntry& row, std::size_t column) const {
  return {roster_.sheet.text(row.row, column), roster_.sheet.path(), roster_.sheet.line(row.row)};
}

Given ClassSheet::key(const RosterEntry& row) const {
  return {keys_of(row).at(0), roster_.sheet.path(), roster_.sheet.line(row.row)};
}

Students ClassSheet::students_of(const RosterEntry& row, const RollCall& roll) const {
  Students found;
  for (const std::string& text : keys_of(row)) {
    Students called = roll.people_called(text);
    if (called.empty()) continue;
    if (found.empty()) {
      found = std::move(called);
      continue;
    }
    const std::string first = (*found.begin())->name;
    std::erase_if(found, [&](Student* student) { return !called.contains(student); });
    if (found.empty()) key(row).fail(fmt::format("this row names both {} and {}", first, (*called.begin())->name));
  }
  refuse_several(found, key(row));
  return found.empty() ? roll.authors_of(key(row).text) : found;
}

Students ClassSheet::required_students_of(const RosterEntry& row, const RollCall& roll) const {
  Students found = students_of(row, roll);
  if (found.empty()) {
    key(row).fail(fmt::format("'{}' is neither on the --roster nor among the submissions; correct or remove this row",
                              excerpt(key(row).text)));
  }
  return found;
}

void ClassSheet::refuse_nameless_rows(std::size_t column) const {
  const Sheet& sheet = roster_.sheet;
  std::set<std::size_t> named{roster_.points_row.value_or(0)};
  for (const RosterEntry& row : roster_.entries) named.insert(row.row);
  for (std::size_t row = roster_.heading_row.value_or(0) + 1; row < sheet.rows(); ++row) {
    if (named.contains(row) || sheet.text(row, column).empty()) continue;
    const std::string label = folded(sheet.text(row, 0));
    if (!label.starts_with("total") && label != "average")
      throw InputError(sheet.path(), sheet.line(row), "this row does not say whose it is");
  }
}

void ClassSheet::fail_at_headings(std::string cause) const {
  throw InputError(roster_.sheet.path(), roster_.sheet.line(roster_.heading_row.value_or(0)), std::move(cause));
}

}  // namespace arena::referee::grading
