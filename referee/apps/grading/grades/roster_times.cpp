#include "referee/apps/grading/grades/roster_times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "arena/core/text.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/sheets/worksheet.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

bool is_written(const std::string& cell) { return !trim(cell, "-").empty(); }

/// One column of times, whose dates all have one order.
class TimeColumn {
 public:
  TimeColumn(const Roster& roster, std::string RosterEntry::* cell, const LatePolicy& policy)
      : roster_(roster), cell_(cell), zone_(policy.time_zone), order_(policy.date_order) {
    // Times that are only compared with each other need no zone.
    if (zone_.empty() && !policy.due) zone_ = "UTC";
    std::set<DateOrder> shown;
    for (const RosterEntry& entry : roster.entries) {
      const DateOrder order = is_written(entry.*cell) ? order_shown_by(entry.*cell) : DateOrder::unknown;
      if (order == DateOrder::unknown) continue;
      if (order_ != DateOrder::unknown && order != order_)
        refuse(entry, fmt::format("'{}' does not have the date_order that [late] gives", excerpt(entry.*cell)));
      shown.insert(order);
    }
    if (shown.size() == 1) order_ = *shown.begin();
  }

  std::optional<Moment> read(const RosterEntry& entry) const { return read(entry, entry.*cell_); }

  std::optional<Moment> read(const RosterEntry& entry, std::string_view text) const {
    const std::optional<Moment> moment = parse_moment(text, zone_, order_);
    if (!moment && zone_.empty() && parse_moment(text, "UTC", order_))
      refuse(entry, "this time has no offset, so [late] needs a time_zone");
    return moment;
  }

  std::string complaint(const RosterEntry& entry, const std::string& text) const {
    const bool either_way = parse_moment(text, "UTC", DateOrder::day_first).has_value();
    const char* cause = either_way ? R"(leaves day and month in doubt; set date_order = "dmy" or "mdy" in [late])"
                                   : "cannot be read as a time; write it as 2027-03-01 23:59";
    return Problem{roster_.sheet.path(), roster_.sheet.line(entry.row),
                   fmt::format("'{}' {}", excerpt(text, 80), cause)}
        .text();
  }

 private:
  [[noreturn]] void refuse(const RosterEntry& entry, std::string cause) const {
    throw InputError(roster_.sheet.path(), roster_.sheet.line(entry.row), std::move(cause));
  }

  const Roster& roster_;
  std::string RosterEntry::* cell_;
  std::string zone_;
  DateOrder order_;
};

class RosterTimes {
 public:
  RosterTimes(const Roster& roster, const LatePolicy& policy)
      : roster_(roster),
        policy_(policy),
        submitted_(roster, &RosterEntry::submitted, policy),
        due_(roster, &RosterEntry::due, policy) {
    // Moodle shows no seconds.
    const auto is_usual = [&](const RosterEntry& entry) {
      return is_written(entry.due) && std::abs(due_.read(entry).value_or(0) - *policy.due) <= 60;
    };
    agrees_on_due_date_ = policy.due && std::ranges::any_of(roster.entries, is_usual);
  }

  void apply(Student& student) {
    const RosterEntry& entry = *student.entry;
    const WorksheetStatus status = status_of(entry);
    student.marked_late = student.marked_late || status.late;
    if (is_written(entry.due)) take_due_date(student);
    if (!status.extension.empty()) take_extension(student, status);
    if (student.submitted || !student.due || !is_written(entry.submitted)) return;
    student.submitted = submitted_.read(entry);
    student.day_only = student.submitted && count_numbers(entry.submitted) <= 3;
    if (!student.submitted) student.doubt = submitted_.complaint(entry, entry.submitted);
  }

  const std::vector<std::string>& overruled() const { return overruled_; }

 private:
  WorksheetStatus status_of(const RosterEntry& entry) const {
    const bool is_moodle = roster_.kind == Roster::Kind::moodle;
    const std::string words = to_lower(entry.status);
    WorksheetStatus status;
    if (is_moodle || words.find("extension granted") != std::string::npos) status = read_worksheet_status(entry.status);
    status.late = status.late || std::ranges::count(split(words, " -"), "late") > 0;
    return status;
  }

  /// Where nobody's date is the assignment's, an earlier one is no override: the assignment gives more time than the
  /// site.
  void take_due_date(Student& student) {
    const std::optional<Moment> own = due_.read(*student.entry);
    if (!own) {
      student.doubt = due_.complaint(*student.entry, student.entry->due);
    } else if (!policy_.due || *own > *policy_.due || (agrees_on_due_date_ && *own < *policy_.due - 60)) {
      student.due = own;
    } else if (!agrees_on_due_date_) {
      overruled_.push_back(student.name);
    }
  }

  void take_extension(Student& student, const WorksheetStatus& status) const {
    const std::optional<Moment> until = date_ending(*student.entry, status.extension);
    if (until && student.due) student.due = std::max(*student.due, *until);
    if (!status.late) {
      // Moodle has already weighed its extension against the time.
      student.due.reset();
      student.extended = true;
    } else if (!until && student.due) {
      student.doubt = due_.complaint(*student.entry, status.extension);
    }
  }

  std::optional<Moment> date_ending(const RosterEntry& entry, std::string_view words) const {
    constexpr std::string_view wide_colon = "：";
    if (const std::size_t at = words.find(wide_colon); at != words.npos) words.remove_prefix(at + wide_colon.size());
    const std::size_t first_digit = words.find_first_of(decimal_digits);
    for (std::size_t at = 0; at <= first_digit && at < words.size();
         at = std::min(words.find_first_of(" :", at), words.size()) + 1) {
      if (const std::optional<Moment> moment = due_.read(entry, words.substr(at))) return moment;
    }
    return std::nullopt;
  }

  const Roster& roster_;
  const LatePolicy& policy_;
  TimeColumn submitted_, due_;
  bool agrees_on_due_date_ = false;
  std::vector<std::string> overruled_;
};

void refuse_unplaced_columns(const Roster& roster) {
  const auto refuse = [&](std::string cause) {
    throw InputError(roster.sheet.path(), roster.sheet.line(*roster.heading_row), std::move(cause));
  };
  if (const std::optional<std::size_t> column = roster.columns.unexplained_dates) {
    refuse(fmt::format("the dates under '{}' may be due dates; if so head them 'Due date', and if not remove them",
                       excerpt(roster.headings()[*column])));
  }
  if (roster.columns.status_in_doubt)
    refuse("several columns may hold the status of submission; head the right one 'Status'");
}

}  // namespace

void read_roster_times(std::vector<Student>& students, const LatePolicy& policy, const Roster& roster) {
  if (policy.has_penalty()) refuse_unplaced_columns(roster);
  RosterTimes times(roster, policy);
  for (Student& student : students) {
    if (student.handin != nullptr && student.entry != nullptr) times.apply(student);
  }
  if (times.overruled().empty()) return;
  print_warning("no due date on the roster is the assignment's, whose later one holds for: " +
                join(times.overruled(), "; "));
}

}  // namespace arena::referee::grading
