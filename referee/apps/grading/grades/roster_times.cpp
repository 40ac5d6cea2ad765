#include "referee/apps/grading/grades/roster_times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "arena/core/text.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/sheets/worksheet.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

/// No zone's clocks are further from UTC.
constexpr Moment widest_offset = seconds_a_day * 14 / 24;

bool is_bare_day(const std::string& cell) { return count_numbers(cell) <= 3; }

bool is_written(const std::string& cell) { return !trim(cell, "-").empty(); }

/// One column of times, whose dates all have one order.
class TimeColumn {
 public:
  /// With `assume_utc`, a time that needs a zone and has none is read in UTC, and not refused.
  TimeColumn(const Roster& roster, std::string RosterEntry::* cell, const LatePolicy& policy, bool assume_utc)
      : roster_(roster),
        cell_(cell),
        zone_(policy.time_zone),
        order_(policy.date_order),
        assumes_utc_(assume_utc && zone_.empty()) {
    if (assumes_utc_) zone_ = "UTC";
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

  /// Whether the cell is only a reading of some unknown clock.
  bool lacks_zone(const RosterEntry& entry) const {
    return assumes_utc_ && read(entry) && !parse_moment(entry.*cell_, "");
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
  bool assumes_utc_;
};

class RosterTimes {
 public:
  RosterTimes(const Roster& roster, const LatePolicy& policy)
      : roster_(roster),
        policy_(policy),
        submitted_(roster, &RosterEntry::submitted, policy, !policy.due),
        due_(roster, &RosterEntry::due, policy, true) {
    if (policy.due) find_common_date();
  }

  void apply(Student& student) {
    const RosterEntry& entry = *student.entry;
    const WorksheetStatus status = status_of(entry);
    student.marked_late = student.marked_late || status.late;
    if (is_written(entry.due)) take_due_date(student);
    if (!status.extension.empty()) take_extension(student, status);
    if (!student.due) return;
    const bool from_roster = !student.submitted && is_written(entry.submitted);
    if (from_roster) take_time(student);
    const bool has_own_date = student.due != policy_.due;
    if (has_own_date && due_.lacks_zone(entry) != (from_roster && submitted_.lacks_zone(entry))) doubt_zone(student);
    const bool in_time = student.submitted && student.submitted <= student.due;
    if (student.due < policy_.due && !in_time) held_earlier_.push_back(student.name);
  }

  void warn() const {
    if (!overruled_.empty()) {
      const char* cause = common_lacks_zone_ ? "has no offset, and [late] no time_zone" : "is not the assignment's";
      print_warning(fmt::format("the roster's usual due date {}, so the assignment's holds for: {}", cause,
                                join(overruled_, "; ")));
    }
    if (!held_earlier_.empty())
      print_warning("their own due date on the roster is earlier than the assignment's, and may cost points: " +
                    join(held_earlier_, "; "));
  }

 private:
  /// The assignment's date for an empty cell, and for one that gives that date less exactly: Moodle shows no seconds.
  std::optional<Moment> due_date_of(const RosterEntry& entry) const {
    if (!is_written(entry.due)) return policy_.due;
    const std::optional<Moment> own = due_.read(entry);
    if (!own || !policy_.due || due_.lacks_zone(entry)) return own;
    const bool same_day = *policy_.due <= *own && *policy_.due > days_after(*own, -1, policy_.time_zone);
    return std::abs(*own - *policy_.due) <= 60 || (is_bare_day(entry.due) && same_day) ? policy_.due : own;
  }

  /// Of dates that are equally common it takes the earliest, since most overrides give more time.
  void find_common_date() {
    std::map<Moment, std::vector<const RosterEntry*>> rows;
    std::map<std::string, std::size_t> unread;
    std::size_t most_unread = 0;
    for (const RosterEntry& entry : roster_.entries) {
      const std::optional<Moment> date = due_date_of(entry);
      if (date) rows[*date].push_back(&entry);
      if (!date) most_unread = std::max(most_unread, ++unread[entry.due]);
    }
    if (rows.empty()) return;
    const auto common = std::ranges::max_element(rows, {}, [](const auto& date) { return date.second.size(); });
    if (most_unread >= common->second.size()) return;
    common_ = common->first;
    common_lacks_zone_ = due_.lacks_zone(*common->second.front());
    common_may_be_override_ = common_ > policy_.due && rows.contains(*policy_.due) && !common_lacks_zone_;
  }

  void take_time(Student& student) const {
    const RosterEntry& entry = *student.entry;
    student.submitted = submitted_.read(entry);
    student.day_only = student.submitted && is_bare_day(entry.submitted);
    if (!student.submitted) student.doubt = submitted_.complaint(entry, entry.submitted);
  }

  /// For a due date and a time of which only one has an offset.
  void doubt_zone(Student& student) const {
    if (!student.submitted) return;
    const Moment after = *student.submitted - *student.due;
    const bool within_both = student.submitted <= policy_.due && student.due > policy_.due;
    if (after <= -widest_offset || within_both || (after > widest_offset && !policy_.per_day)) return;
    student.doubt = "only one of their due date and their time of submission has an offset; set time_zone in [late]";
  }

  WorksheetStatus status_of(const RosterEntry& entry) const {
    const bool is_moodle = roster_.kind == Roster::Kind::moodle;
    const std::string words = to_lower(entry.status);
    WorksheetStatus status;
    if (is_moodle || words.find("extension granted") != std::string::npos) status = read_worksheet_status(entry.status);
    status.late = status.late || std::ranges::count(split(words, " -"), "late") > 0;
    return status;
  }

  /// Only a date that differs from the common one is an override. It gives less time than the assignment only if the
  /// site and the assignment agree on the rest.
  void take_due_date(Student& student) {
    const std::optional<Moment> own = due_date_of(*student.entry);
    if (!own) {
      student.doubt = due_.complaint(*student.entry, student.entry->due);
    } else if (own != common_ && (own > policy_.due || common_ == policy_.due)) {
      student.due = own;
    } else if (own != policy_.due) {
      overruled_.push_back(student.name);
    }
    if (own == common_ && common_may_be_override_) {
      student.doubt_if_late =
          "the roster gives most students a later due date than the assignment's; empty those cells, and put real "
          "extensions under [extensions]";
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
  /// Empty if the assignment has no due date, or the most common one cannot be read.
  std::optional<Moment> common_;
  bool common_lacks_zone_ = false;
  /// It is later than the assignment's, which some rows have.
  bool common_may_be_override_ = false;
  std::vector<std::string> overruled_, held_earlier_;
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
  times.warn();
}

}  // namespace arena::referee::grading
