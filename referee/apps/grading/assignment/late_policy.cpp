#include "referee/apps/grading/assignment/late_policy.hpp"

#include <fmt/core.h>

#include "arena/core/text.hpp"
#include "referee/base/config/arguments.hpp"
#include "referee/base/sheets/names.hpp"

namespace arena::referee::grading {
namespace {

constexpr int longest_delay_days = 1000;
constexpr int longest_grace_minutes = 7 * 24 * 60;

DateOrder read_date_order(const ConfigTable& table) {
  if (!table.has("date_order")) return DateOrder::unknown;
  const std::string order = folded(table.text("date_order"));
  if (order == "dmy" || order == "dayfirst") return DateOrder::day_first;
  if (order == "mdy" || order == "monthfirst") return DateOrder::month_first;
  table.fail("date_order", R"(date_order is "dmy" if 3/1/2027 is in January, and "mdy" if it is in March)");
}

Moment read_moment(const Given& written, const LatePolicy& late) {
  if (const std::optional<Moment> moment = parse_moment(written.text, late.time_zone, late.date_order)) return *moment;
  if (late.date_order == DateOrder::unknown && !parse_moment(written.text, "UTC") &&
      parse_moment(written.text, "UTC", DateOrder::day_first))
    written.fail(R"(this leaves day and month in doubt; set date_order = "dmy" or "mdy" in [late])");
  written.fail(parse_moment(written.text, "UTC", late.date_order)
                   ? "this time needs an offset such as -05:00, or a time_zone such as \"America/New_York\" in [late]"
                   : fmt::format("'{}' is not a time such as 2027-03-01T23:59:00", excerpt(written.text)));
}

void read_cutoff(const Given& written, LatePolicy& late) {
  if (parse_real(written.text)) {
    late.cutoff_days = real_in(written, "a cut-off in days", 0, longest_delay_days);
    return;
  }
  late.cutoff = read_moment(written, late);
  if (late.due && *late.cutoff < *late.due) written.fail("the cut-off is before the due date");
}

std::optional<SlipDays> read_slip_days(const ConfigTable& table) {
  const std::optional<std::int64_t> allowance = table.integer("slip_days", 0, longest_delay_days);
  for (const char* key : {"slip_file", "max_slip_days"}) {
    if (!allowance && table.has(key)) table.fail(key, "this needs the days that each student has, as in slip_days = 3");
  }
  if (!allowance) return std::nullopt;
  SlipDays slip{.allowance = static_cast<int>(*allowance), .file = table.scalar("slip_file")};
  if (const auto most = table.integer("max_slip_days", 0, longest_delay_days))
    slip.most_at_once = static_cast<int>(*most);
  return slip;
}

LatePolicy read_late_table(const ConfigTable& table) {
  table.allow_only({"due", "time_zone", "date_order", "per_day", "flat", "cap", "grace_minutes", "cutoff", "slip_days",
                    "max_slip_days", "slip_file"});
  LatePolicy late{
      .time_zone = table.text("time_zone"),
      .date_order = read_date_order(table),
      .per_day = table.real("per_day", 0, 1),
      .flat = table.real("flat", 0, 1),
      .cap = table.real("cap", 0, 1),
      .grace_minutes = static_cast<int>(table.integer("grace_minutes", 0, longest_grace_minutes).value_or(0)),
      .slip = read_slip_days(table)};
  if (table.has("time_zone") && !is_time_zone(late.time_zone)) {
    table.fail("time_zone", fmt::format("'{}' is not a time zone such as \"America/New_York\"", late.time_zone));
  }
  if (table.has("due")) late.due = read_moment(table.required("due"), late);
  if (table.has("cutoff")) read_cutoff(table.required("cutoff"), late);
  for (const char* key : {"cap", "slip_days"}) {
    if (table.has(key) && !late.per_day && !late.flat)
      table.fail(key, "this needs a penalty to lessen, as in per_day = 0.1");
  }
  return late;
}

}  // namespace

LatePolicy read_late_policy(const ConfigTable& top) {
  const std::optional<ConfigTable> table = top.table("late");
  LatePolicy late = table ? read_late_table(*table) : LatePolicy{};
  for (const Given& pair : top.pairs("extensions")) {
    const auto [student, until] = key_and_value(pair, "extensions");
    Extension& extension = late.extensions.emplace_back(Given{student, pair.file, pair.line});
    const Given written{until, pair.file, pair.line};
    if (parse_real(until)) {
      extension.days = real_in(written, "an extension in days", 0, longest_delay_days);
    } else {
      extension.due = read_moment(written, late);
    }
  }
  return late;
}

std::string late_policy_toml(const LatePolicy& late) {
  std::string rules;
  if (late.due) rules += fmt::format("due = {}\n", iso_moment(*late.due, late.time_zone));
  if (!late.time_zone.empty()) rules += fmt::format("time_zone = {}\n", toml_string(late.time_zone));
  if (late.per_day) rules += fmt::format("per_day = {}\n", *late.per_day);
  if (late.flat) rules += fmt::format("flat = {}\n", *late.flat);
  if (late.cap) rules += fmt::format("cap = {}\n", *late.cap);
  if (late.grace_minutes > 0) rules += fmt::format("grace_minutes = {}\n", late.grace_minutes);
  if (late.cutoff) rules += fmt::format("cutoff = {}\n", iso_moment(*late.cutoff, late.time_zone));
  if (late.cutoff_days) rules += fmt::format("cutoff = {}\n", *late.cutoff_days);
  if (late.slip) rules += fmt::format("slip_days = {}\n", late.slip->allowance);
  if (late.slip && late.slip->most_at_once) rules += fmt::format("max_slip_days = {}\n", *late.slip->most_at_once);
  std::string extensions;
  for (const auto& [student, due, days] : late.extensions) {
    extensions += fmt::format("{} = {}\n", toml_string(student.text),
                              due ? iso_moment(*due, late.time_zone) : fmt::format("{}", days));
  }
  return (rules.empty() ? "" : "\n[late]\n" + rules) + (extensions.empty() ? "" : "\n[extensions]\n" + extensions);
}

}  // namespace arena::referee::grading
