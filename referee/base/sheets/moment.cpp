#include "referee/base/sheets/moment.hpp"

#include <absl/time/time.h>

#include <array>
#include <cmath>

#include "arena/core/text.hpp"
#include "referee/base/sheets/worded_date.hpp"
#include "referee/base/system/installation.hpp"

namespace arena::referee {
namespace {

constexpr std::array formats_with_offset = {"%Y-%m-%dT%H:%M:%E*S %Ez", "%Y-%m-%d %H:%M:%E*S %Ez", "%Y-%m-%dT%H:%M %Ez",
                                            "%Y-%m-%d %H:%M %Ez", "%Y-%m-%d %H:%M:%E*S UTC"};
constexpr std::array local_formats = {"%Y-%m-%dT%H:%M:%E*S", "%Y-%m-%d %H:%M:%E*S",    "%Y-%m-%dT%H:%M",
                                      "%Y-%m-%d %H:%M",      "%A, %d %B %Y, %I:%M %p", "%A, %B %d, %Y, %I:%M %p",
                                      "%A, %d %B %Y, %H:%M", "%d %B %Y %H:%M"};

bool load_zone(const std::string& name, absl::TimeZone& zone) {
  const std::filesystem::path file = Installation::current().time_zone_file(name);
  return absl::LoadTimeZone(file.empty() ? name : file.string(), &zone);
}

absl::TimeZone zone_named(const std::string& name) {
  absl::TimeZone zone = absl::UTCTimeZone();
  if (!name.empty()) load_zone(name, zone);
  return zone;
}

std::optional<Moment> parse_as(const char* format, const std::string& text, const std::string& zone) {
  absl::Time time;
  if (!absl::ParseTime(format, text, zone_named(zone), &time, nullptr)) return std::nullopt;
  // %Y would take the 3 of 3/1/27 for a year, and any number of digits.
  constexpr Moment year_10000 = 253'402'300'800;
  const Moment moment = absl::ToUnixSeconds(time);
  if (moment < 0 || moment > year_10000) return std::nullopt;
  return moment;
}

/// A date in one of the forms `dates`, with a time of day as a spreadsheet writes it, or with none.
std::optional<Moment> parse_dated(std::initializer_list<std::string> dates, const std::string& text,
                                  const std::string& zone) {
  for (const std::string& date : dates) {
    if (const auto moment = parse_as((date + " %H:%M:%S").c_str(), text + " 23:59:59", zone)) return moment;
    for (const char* time : {" %H:%M", " %H:%M:%E*S", " %I:%M %p", " %I:%M:%S %p", " %H.%M", " %H.%M.%S"}) {
      if (const auto moment = parse_as((date + time).c_str(), text, zone)) return moment;
    }
  }
  return std::nullopt;
}

std::optional<Moment> parse_in_order(DateOrder order, const std::string& text, const std::string& zone) {
  if (order == DateOrder::day_first) return parse_dated({"%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y", "%d-%m-%y"}, text, zone);
  return parse_dated({"%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y", "%m-%d-%y"}, text, zone);
}

/// Without a comma before the time, or the narrow space that newer programs put before "PM".
std::string plainly_spaced(std::string_view text) {
  constexpr std::string_view narrow_space = "\u202F";
  std::string plain(trim(text));
  if (const std::size_t at = plain.find(narrow_space); at != std::string::npos)
    plain.replace(at, narrow_space.size(), " ");
  if (const std::size_t at = plain.find(", "); at != std::string::npos) plain.erase(at, 1);
  return plain;
}

std::optional<Moment> parse_figures(const std::string& text, const std::string& zone, DateOrder order) {
  if (const auto moment = parse_dated(
          {"%Y-%m-%d", "%Y/%m/%d", "%Y. %m. %d.", "%Y.%m.%d", "%d. %m. %Y", "%d.%m.%y", "%d-%b-%Y", "%d-%b-%y"}, text,
          zone))
    return moment;
  if (order != DateOrder::unknown) return parse_in_order(order, text, zone);
  const std::optional<Moment> month_first = parse_in_order(DateOrder::month_first, text, zone);
  const std::optional<Moment> day_first = parse_in_order(DateOrder::day_first, text, zone);
  if (month_first && day_first && month_first != day_first) return std::nullopt;
  return month_first ? month_first : day_first;
}

}  // namespace

bool is_time_zone(const std::string& zone) {
  absl::TimeZone loaded;
  return !zone.starts_with('/') && zone.find('.') == std::string::npos && load_zone(zone, loaded);
}

std::optional<Moment> parse_moment(std::string_view text, const std::string& zone, DateOrder order) {
  const std::string written(trim(text));
  for (const char* format : formats_with_offset) {
    if (const auto moment = parse_as(format, written, "")) return moment;
  }
  if (zone.empty()) return std::nullopt;
  for (const char* format : local_formats) {
    if (const auto moment = parse_as(format, written, zone)) return moment;
  }
  if (const auto moment = parse_figures(plainly_spaced(written), zone, order)) return moment;
  const std::optional<std::string> figures = date_in_figures(written);
  return figures ? parse_as("%Y-%m-%d %H:%M:%S", *figures, zone) : std::nullopt;
}

DateOrder order_shown_by(std::string_view text) {
  const bool day_first = parse_in_order(DateOrder::day_first, plainly_spaced(text), "").has_value();
  const bool month_first = parse_in_order(DateOrder::month_first, plainly_spaced(text), "").has_value();
  if (day_first == month_first) return DateOrder::unknown;
  return day_first ? DateOrder::day_first : DateOrder::month_first;
}

Moment days_after(Moment moment, double days, const std::string& zone) {
  const absl::TimeZone clocks = zone_named(zone);
  const auto whole = static_cast<Moment>(days);
  const absl::CivilSecond shown = absl::ToCivilSecond(absl::FromUnixSeconds(moment), clocks);
  const Moment later = whole == 0 ? moment : absl::ToUnixSeconds(clocks.At(shown + whole * seconds_a_day).pre);
  return later + std::llround((days - static_cast<double>(whole)) * seconds_a_day);
}

std::string iso_moment(Moment moment, const std::string& zone) {
  const absl::Time time = absl::FromUnixSeconds(moment);
  return absl::FormatTime("%Y-%m-%dT%H:%M:%S%Ez", time, zone_named(zone));
}

std::string moment_in_words(Moment moment, const std::string& zone) {
  const absl::Time time = absl::FromUnixSeconds(moment);
  const absl::TimeZone clocks = zone_named(zone);
  const absl::TimeZone::CivilInfo shown = clocks.At(time);
  // Many zones have no letters of their own, and go by "-03".
  const bool is_offset = shown.zone_abbr[0] == '+' || shown.zone_abbr[0] == '-';
  const std::string format = "%a " + std::to_string(shown.cs.day()) + " %b %Y, %H:%M" +
                             (shown.cs.second() == 0 ? "" : ":%S") + (is_offset ? " UTC%Ez" : " %Z");
  return absl::FormatTime(format, time, clocks);
}

}  // namespace arena::referee
