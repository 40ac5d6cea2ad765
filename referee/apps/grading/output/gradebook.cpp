#include "referee/apps/grading/output/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/suggest.hpp"
#include "arena/core/text.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

/// Goes by the sheet's own numbers, and where it has none, by the custom that semicolons go with decimal commas.
bool uses_decimal_comma(const Roster& roster) {
  const Sheet& sheet = roster.sheet;
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    for (std::size_t column = 0; column < sheet.columns(row); ++column) {
      if (std::ranges::count(roster.columns.ids, column) > 0) continue;
      const std::string text = sheet.text(row, column);
      const std::size_t mark = text.find_first_of(",.");
      if (mark != std::string::npos && text.size() - mark <= 3 && parse_decimal(text)) return text[mark] == ',';
    }
  }
  return sheet.delimiter() == ';';
}

/// "Lab 2" for Canvas's heading "Lab 2 (1234)".
std::optional<std::string> canvas_title(const std::string& heading) {
  const std::size_t bracket = heading.rfind('(');
  if (bracket == std::string::npos || !heading.ends_with(')')) return std::nullopt;
  if (!parse_integer(heading.substr(bracket + 1, heading.size() - bracket - 2))) return std::nullopt;
  return heading.substr(0, bracket);
}

std::optional<std::size_t> column_titled(const Roster& roster, const std::string& title) {
  const std::vector<std::string> headings = roster.headings();
  for (std::size_t column = 0; column < headings.size(); ++column) {
    if (headings[column] == title) return column;
  }
  std::vector<std::size_t> found;
  for (std::size_t column = 0; column < headings.size(); ++column) {
    const std::string heading = folded(canvas_title(headings[column]).value_or(headings[column]));
    if (!heading.empty() && heading == folded(title)) found.push_back(column);
  }
  return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

[[noreturn]] void refuse(const Roster& roster, std::string cause) {
  throw InputError(roster.sheet.path(), roster.sheet.line(roster.heading_row.value_or(0)), std::move(cause));
}

/// Canvas would make a new assignment of an unknown heading, and another assignment's grades must not be overwritten.
std::optional<std::size_t> only_open_canvas_column(const Roster& roster, const std::string& title) {
  const std::vector<std::string> headings = roster.headings();
  std::vector<std::string> assignments;
  std::size_t last = 0;
  for (std::size_t column = 0; column < headings.size(); ++column) {
    if (canvas_title(headings[column])) assignments.push_back(headings[last = column]);
  }
  if (assignments.empty()) return std::nullopt;
  const auto has_grade = [&](const RosterEntry& entry) {
    return parse_decimal(roster.sheet.text(entry.row, last)).has_value();
  };
  if (assignments.size() > 1 || std::ranges::any_of(roster.entries, has_grade)) {
    refuse(roster, fmt::format("no single column is headed '{}'; choose with --grade-column among: {}", title,
                               join(assignments, ", ")));
  }
  print_note(fmt::format("note: the grades go in the column '{}'", headings[last]));
  return last;
}

std::optional<std::size_t> find_column(const Roster& roster, const Assignment& assignment) {
  if (const std::string& named = assignment.gradebook.grade_column; !named.empty()) {
    if (const auto column = column_titled(roster, named)) return column;
    refuse(roster, not_found("column", named, roster.headings()));
  }
  if (const auto column = column_titled(roster, assignment.title)) return column;
  if (roster.kind == Roster::Kind::canvas) return only_open_canvas_column(roster, assignment.title);
  std::optional<std::size_t> column = roster.column({"grade"});
  if (!column && roster.columns.maximum) column = *roster.columns.maximum - 1;
  if (!column && roster.kind == Roster::Kind::moodle) {
    refuse(roster, "no column is headed 'Grade'; choose with --grade-column among: " + join(roster.headings(), ", "));
  }
  return column;
}

}  // namespace

Gradebook::Gradebook(Roster roster, const Assignment& assignment)
    : roster_(std::move(roster)), decimal_comma_(uses_decimal_comma(roster_)) {
  if (const std::optional<std::size_t> column = find_column(roster_, assignment)) {
    column_ = *column;
  } else {
    // Canvas reads assignments from the columns after the section.
    const auto section = roster_.kind == Roster::Kind::canvas ? roster_.column({"section"}) : std::nullopt;
    column_ = section ? *section + 1 : std::max<std::size_t>(1, roster_.headings().size());
    roster_.sheet.insert_column(column_);
    const std::string_view heading = assignment.title;
    if (roster_.heading_row) roster_.sheet.set(*roster_.heading_row, column_, trim(heading, "=+-@ "));
    if (roster_.points_row) roster_.sheet.set(*roster_.points_row, column_, number_text(assignment.points()));
  }
  // In every language, Moodle puts the maximum right after the grade.
  if (roster_.kind == Roster::Kind::moodle) maximum_column_ = roster_.columns.maximum.value_or(column_ + 1);
  const std::optional<double> most = maximum(roster_.entries.front());
  if (most && rounded(*most) != rounded(assignment.points())) {
    print_warning(fmt::format("{} is out of {} and the assignment out of {}; grades are not scaled",
                              roster_.sheet.path(), points_text(*most), points_text(assignment.points())));
  }
  if (const std::optional<std::size_t> row = roster_.rewritten_row) {
    const std::string id = roster_.sheet.text(*row, roster_.columns.ids.front());
    print_warning(Problem{roster_.sheet.path(), roster_.sheet.line(*row),
                          fmt::format("ids such as '{}' were saved as numbers. They stay so in gradebook.csv, which a "
                                      "course platform may not accept; a fresh export is safer",
                                      excerpt(id))}
                      .text());
  }
}

bool Gradebook::is_excused(const RosterEntry& entry) const {
  return to_lower(roster_.sheet.text(entry.row, column_)) == "ex";
}

std::optional<double> Gradebook::maximum(const RosterEntry& entry) const {
  if (maximum_column_) return parse_decimal(roster_.sheet.text(entry.row, *maximum_column_));
  return roster_.points_row ? parse_decimal(roster_.sheet.text(*roster_.points_row, column_)) : std::nullopt;
}

std::string Gradebook::number_text(double points) const {
  std::string text = points_text(points);
  if (decimal_comma_) std::ranges::replace(text, '.', ',');
  return text;
}

std::string Gradebook::grade_in(const RosterEntry& entry) const {
  const std::string text = roster_.sheet.text(entry.row, column_);
  return text == "-" || to_lower(text) == "nan" || text == "NA" ? "" : text;
}

double Gradebook::capped(const RosterEntry& entry, double points) const {
  return maximum_column_ ? std::min(points, maximum(entry).value_or(points)) : points;
}

}  // namespace arena::referee::grading
