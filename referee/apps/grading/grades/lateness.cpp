#include "referee/apps/grading/grades/lateness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "arena/core/text.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

Moment roster_time(std::string_view text, const RosterEntry& entry, const LatePolicy& policy, const Roster& roster) {
  if (const std::optional<Moment> moment = parse_moment(text, policy.time_zone)) return *moment;
  throw InputError(
      roster.sheet.path(), roster.sheet.line(entry.row),
      parse_moment(text, "UTC")
          ? "this time has no offset, so [late] needs a time_zone"
          : fmt::format("'{}' is not a time, or leaves day and month in doubt; write it as 2027-03-01 23:59",
                        excerpt(text, 60)));
}

void read_roster_times(Student& student, const LatePolicy& policy, const Roster& roster) {
  const RosterEntry& entry = *student.entry;
  const std::string status = to_lower(entry.status);
  const bool marked = std::ranges::count(split(status, " -"), "late") > 0;
  student.marked_late = student.marked_late || marked;
  // Moodle has already weighed an extension of its own against the time.
  constexpr std::string_view granted = "extension granted until:";
  const bool excused_by_platform = status.find("extension granted") != std::string::npos && !marked;
  if (student.submitted || !policy.due || excused_by_platform || trim(entry.submitted, "-").empty()) return;
  student.submitted = roster_time(entry.submitted, entry, policy, roster);
  if (const std::size_t at = status.find(granted); at != std::string::npos) {
    const std::string_view rest = std::string_view(entry.status).substr(at + granted.size());
    student.due = std::max(*policy.due, roster_time(trim(rest.substr(0, rest.find(" - "))), entry, policy, roster));
  }
}

std::string short_id(const std::string& id) { return without_leading_zeros(to_lower(id)); }

bool answers_to(const Student& student, const std::string& key, bool ignoring_zeros) {
  std::vector<std::string> ids{student.name, student.person.id, student.person.email};
  std::vector<std::string> names = folded_orders(student.person.name);
  if (const RosterEntry* entry = student.entry) {
    ids.insert(ids.end(), {entry->id, entry->email});
    ids.insert(ids.end(), entry->other_ids.begin(), entry->other_ids.end());
    for (const std::string& name : folded_orders(entry->name)) names.push_back(name);
  }
  if (ignoring_zeros) return !short_id(key).empty() && std::ranges::count(ids, short_id(key), short_id) > 0;
  return std::ranges::count(ids, to_lower(key), to_lower) > 0 || std::ranges::count(names, folded(key)) > 0;
}

std::vector<Student*> students_called(const std::string& key, std::vector<Student>& students) {
  std::vector<Student*> found;
  for (const bool ignoring_zeros : {false, true}) {
    for (Student& student : students) {
      if (answers_to(student, key, ignoring_zeros)) found.push_back(&student);
    }
    if (!found.empty()) break;
  }
  return found;
}

void grant(const Extension& extension, const LatePolicy& policy, std::vector<Student>& students) {
  const Given& key = extension.student;
  const std::vector<Student*> found = students_called(key.text, students);
  if (found.empty() && students.size() > 1) {
    print_warning(
        Problem{key.file, key.line, fmt::format("this extension is for '{}', who is not in the class", key.text)}
            .text());
  }
  for (Student* student : found) {
    if (student->entry != found[0]->entry || student->person.id != found[0]->person.id) {
      key.fail(fmt::format("'{}' may be {} or {}; use one of those names", key.text, found[0]->name, student->name));
    }
    student->extended = true;
    if (extension.due) {
      student->due = extension.due;
    } else if (student->due && policy.due) {
      student->due = std::max<Moment>(*student->due, *policy.due + std::llround(extension.days * seconds_a_day));
    }
  }
}

std::string loss(double share) {
  return share > 0 ? fmt::format(", which costs {}% of the points", points_text(100 * share)) : "";
}

}  // namespace

void set_deadlines(std::vector<Student>& students, const LatePolicy& policy, const Roster* roster) {
  for (Student& student : students) {
    if (student.handin == nullptr) continue;
    student.submitted = student.handin->submitted;
    student.marked_late = student.handin->marked_late;
    student.due = policy.due;
    if (student.entry != nullptr) read_roster_times(student, policy, *roster);
  }
  for (const Extension& extension : policy.extensions) grant(extension, policy, students);
}

Lateness lateness_of(const Student& student, const LatePolicy& policy) {
  if (student.submitted && student.due) {
    if (*student.submitted <= *student.due) return {};
    const Moment days = (*student.submitted - *student.due + seconds_a_day - 1) / seconds_a_day;
    const double share =
        policy.per_day ? std::min(1.0, *policy.per_day * static_cast<double>(days)) : policy.flat.value_or(0);
    return {true, share,
            fmt::format("Handed in at {} and due at {}: {} late{}.", iso_moment(*student.submitted, policy.time_zone),
                        iso_moment(*student.due, policy.time_zone), counted(days, "day"), loss(share))};
  }
  if (!student.marked_late) return {};
  if (student.extended) return {false, 0, "Marked late, but the extension covers it."};
  // A mark means that at least one day was begun.
  const double share = policy.flat.value_or(policy.per_day.value_or(0));
  return {true, share, fmt::format("Marked late{}.", loss(share))};
}

}  // namespace arena::referee::grading
