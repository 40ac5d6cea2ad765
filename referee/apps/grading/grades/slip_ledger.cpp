#include "referee/apps/grading/grades/slip_ledger.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

constexpr int most_days_in_a_cell = 1000;
constexpr const char* unknown_days = "?";

int whole_days_in(const Given& cell) {
  const std::optional<double> days = parse_decimal(cell.text);
  if (!days || *days < 0 || *days > most_days_in_a_cell || *days != static_cast<int>(*days))
    cell.fail(fmt::format("'{}' is not a whole number of days", excerpt(cell.text)));
  return static_cast<int>(*days);
}

std::optional<int> days_used_in(const Given& cell) {
  if (cell.text == unknown_days) return std::nullopt;
  return cell.text.empty() ? 0 : whole_days_in(cell);
}

std::string days_cell(std::optional<int> days) { return days ? std::to_string(*days) : unknown_days; }

/// Punctuation counts, since "Lab 1.1" is not "Lab 11".
std::string plain_heading(const std::string& heading) { return to_lower(std::string(trim(heading))); }

bool tells_who(const Roster::Columns& columns, std::size_t column) {
  return std::ranges::count(columns.ids, column) > 0 || column == columns.name || column == columns.first_name ||
         column == columns.last_name || column == columns.email;
}

bool holds_numbers(const ClassSheet& sheet, std::size_t column) {
  return std::ranges::any_of(sheet.roster().entries, [&](const RosterEntry& row) {
    return parse_decimal(sheet.cell(row, column).text).has_value();
  });
}

bool holds_days(const ClassSheet& sheet, std::size_t column) {
  return std::ranges::any_of(sheet.roster().entries, [&](const RosterEntry& row) {
    return parse_decimal(sheet.cell(row, column).text).value_or(0) > 0;
  });
}

/// Empty while it is not known what they handed in, or when. A grade that an earlier batch gave stands, and so do the
/// days `recalled` from it.
std::optional<int> days_spent(const Grade& grade, int recalled) {
  const Student& student = *grade.student;
  if (student.excused) return 0;
  if (student.match == Student::Match::missing && !grade.total && recalled > 0) return recalled;
  if (student.is_unsettled() || student.may_have_handed_in || !student.doubt.empty()) return std::nullopt;
  return grade.lateness.slip_days;
}

}  // namespace

SlipLedger::SlipLedger(std::vector<Student>& students, const Assignment& assignment, Layout layout,
                       const Roster* roster)
    : own_heading_("used: " + assignment.title) {
  const SlipDays& slip = assignment.late.slip.value();
  if (slip.file) {
    read(*slip.file, students);
  } else {
    print_note(fmt::format("note: [late] names no slip_file, so everybody starts with {}",
                           counted(slip.allowance, "slip day")));
  }
  open_accounts(students, layout, roster);
  for (const Account& account : accounts_) tell_balance(account, account.allowance.value_or(slip.allowance));
}

/// Returns the columns of `earlier_`. Any other with numbers is refused, since they may be days that would go
/// uncounted.
std::vector<std::size_t> SlipLedger::read_headings(const ClassSheet& sheet) {
  const std::vector<std::string> headings = sheet.roster().headings();
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < headings.size(); ++column) {
    const std::string heading = folded(headings[column]);
    if (heading.starts_with("used")) {
      if (std::ranges::count(headings, plain_heading(headings[column]), plain_heading) > 1)
        sheet.fail_at_headings(fmt::format("two columns are headed '{}'; rename one", headings[column]));
      sheet.refuse_nameless_rows(column);
      if (plain_heading(headings[column]) == plain_heading(own_heading_)) {
        drops_days_ = holds_days(sheet, column);
        print_note(fmt::format("note: the column '{}' is taken for this assignment's own, and is worked out again",
                               headings[column]));
        continue;
      }
      columns.push_back(column);
      earlier_.push_back(headings[column]);
    } else if (heading != "allowance" && !tells_who(sheet.roster().columns, column) && holds_numbers(sheet, column)) {
      sheet.fail_at_headings(fmt::format("head the column '{0}' as 'used: {0}' if it holds days used, or remove it",
                                         excerpt(headings[column])));
    }
  }
  return columns;
}

void SlipLedger::read(const Given& file, std::vector<Student>& students) {
  const ClassSheet sheet(file);
  const std::vector<std::size_t> columns = read_headings(sheet);
  const std::optional<std::size_t> allowances = sheet.roster().column({"allowance"});
  const RollCall roll(students);
  std::map<const Student*, std::size_t> lines;
  const auto read_row = [&](const RosterEntry& row) {
    const Given key = sheet.key(row);
    Account account{.id = row.id, .name = row.name, .email = row.email, .holders = sheet.students_of(row, roll)};
    if (allowances && !sheet.cell(row, *allowances).text.empty())
      account.allowance = whole_days_in(sheet.cell(row, *allowances));
    for (const std::size_t column : columns) account.used.push_back(days_used_in(sheet.cell(row, column)));
    for (const Student* student : account.holders) {
      if (const auto [earlier, is_new] = lines.emplace(student, key.line); !is_new)
        key.fail(fmt::format("{} has a row on line {} already", student->name, earlier->second));
    }
    const bool matters = account.allowance || std::ranges::any_of(account.used, [](auto days) { return days != 0; });
    if (account.holders.empty() && matters) {
      stray_ = key;
      print_warning(
          Problem{key.file, key.line, fmt::format("'{}' is not in the class; their row is kept", key.text)}.text());
    }
    accounts_.push_back(std::move(account));
  };
  ProblemList problems;
  for (const RosterEntry& row : sheet.roster().entries) problems.attempt([&] { read_row(row); });
  problems.throw_if_any();
  if (!earlier_.empty()) print_note("note: slip days are counted from the columns " + join(earlier_, "; "));
}

/// For those who have none. Moodle numbers its participants anew for each assignment, so its ids are not kept.
void SlipLedger::open_accounts(std::vector<Student>& students, Layout layout, const Roster* roster) {
  Students known;
  for (const Account& account : accounts_) known.insert(account.holders.begin(), account.holders.end());
  std::set<const RosterEntry*> opened;
  for (Student& student : students) {
    const RosterEntry* entry = student.entry;
    if (student.is_test) continue;
    if (known.contains(&student) || (roster != nullptr && (entry == nullptr || !opened.insert(entry).second))) continue;
    Account account{student.person.id, student.person.name, student.person.email};
    if (entry != nullptr) account = {entry->id, entry->name, entry->email};
    if (roster != nullptr ? roster->kind == Roster::Kind::moodle : layout == Layout::moodle) account.id.clear();
    if (account.id.empty() && account.name.empty() && account.email.empty()) account.name = student.name;
    account.used.assign(earlier_.size(), 0);
    account.holders = {&student};
    if (stray_) {
      student.doubt_if_late = fmt::format("{} has no row for them, and that of '{}' on line {} may be theirs",
                                          stray_->file, stray_->text, stray_->line);
      account.used.assign(earlier_.size(), std::nullopt);
    }
    accounts_.push_back(std::move(account));
  }
}

void SlipLedger::tell_balance(const Account& account, int allowance) const {
  int left = allowance;
  std::string doubt;
  for (std::size_t i = 0; i < earlier_.size(); ++i) {
    left -= account.used[i].value_or(0);
    if (!account.used[i]) doubt = fmt::format("the slip_file has a ? for them under '{}'", earlier_[i]);
  }
  for (Student* student : account.holders) {
    student->slip_days_left = std::max(0, left);
    if (student->doubt_if_late.empty()) student->doubt_if_late = doubt;
  }
}

void SlipLedger::recall(const fs::path& file, std::vector<Student>& students) {
  if (fs::exists(file)) {
    const ClassSheet sheet(Given{fs::absolute(file).string()});
    const std::vector<std::string> headings = sheet.roster().headings();
    const auto own = std::ranges::find(headings, plain_heading(own_heading_), plain_heading);
    if (own != headings.end()) return recall_days(sheet, own - headings.begin(), students);
  }
  if (!drops_days_) return;
  print_warning(fmt::format(
      "the slip_file has days spent under '{}', which this --out never wrote. They are given back, since that is this "
      "assignment's heading. If they are another assignment's, change this one's title and grade again",
      own_heading_));
}

void SlipLedger::recall_days(const ClassSheet& sheet, std::size_t column, std::vector<Student>& students) {
  const RollCall roll(students);
  std::map<const Student*, std::size_t> places;
  for (std::size_t place = 0; place < accounts_.size(); ++place) {
    for (const Student* student : accounts_[place].holders) places[student] = place;
  }
  for (const RosterEntry& row : sheet.roster().entries) {
    const int days = days_used_in(sheet.cell(row, column)).value_or(0);
    if (days == 0) continue;
    const Students found = sheet.students_of(row, roll);
    if (found.empty()) account_of_absentee(row).recalled = days;
    for (const Student* student : found) {
      if (places.contains(student)) accounts_[places.at(student)].recalled = days;
    }
  }
}

/// For somebody who is neither on the roster nor in this batch.
SlipLedger::Account& SlipLedger::account_of_absentee(const RosterEntry& row) {
  const auto found = std::ranges::find_if(accounts_, [&](const Account& account) {
    return account.holders.empty() && account.id == row.id && account.name == row.name && account.email == row.email;
  });
  if (found != accounts_.end()) return *found;
  accounts_.push_back({row.id, row.name, row.email});
  accounts_.back().used.assign(earlier_.size(), 0);
  return accounts_.back();
}

std::string SlipLedger::csv(const std::vector<Grade>& grades) const {
  std::map<const Student*, const Grade*> grade_of;
  for (const Grade& grade : grades) grade_of[grade.student] = &grade;
  std::vector<Column> columns{{"id"}, {"name"}, {"email"}, {"allowance", true}};
  for (const std::string& heading : earlier_) columns.push_back({heading, true});
  columns.push_back({own_heading_, true});
  std::string csv = csv_heading(columns);
  for (const Account& account : accounts_) {
    Row row{account.id, account.name, account.email, account.allowance ? days_cell(account.allowance) : ""};
    for (const std::optional<int> days : account.used) row.push_back(days_cell(days));
    std::optional<int> now = account.holders.empty() ? account.recalled : 0;
    for (const Student* student : account.holders) {
      const std::optional<int> own = days_spent(*grade_of.at(student), account.recalled);
      now = now && own ? std::optional(std::max(*now, *own)) : std::nullopt;
    }
    row.push_back(days_cell(now));
    csv += csv_row(columns, row);
  }
  return csv;
}

}  // namespace arena::referee::grading
