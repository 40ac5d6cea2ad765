#include "referee/base/sheets/moment.hpp"

#include <cctz/time_zone.h>

#include <array>

#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

constexpr std::array formats_with_offset = {"%Y-%m-%dT%H:%M:%E*S %Ez", "%Y-%m-%d %H:%M:%E*S %Ez", "%Y-%m-%dT%H:%M %Ez",
                                            "%Y-%m-%d %H:%M %Ez", "%Y-%m-%d %H:%M:%E*S UTC"};
constexpr std::array local_formats = {"%Y-%m-%dT%H:%M:%E*S", "%Y-%m-%d %H:%M:%E*S",    "%Y-%m-%dT%H:%M",
                                      "%Y-%m-%d %H:%M",      "%A, %d %B %Y, %I:%M %p", "%A, %B %d, %Y, %I:%M %p",
                                      "%A, %d %B %Y, %H:%M", "%d %B %Y %H:%M"};

cctz::time_zone zone_named(const std::string& name) {
  cctz::time_zone zone = cctz::utc_time_zone();
  if (!name.empty()) cctz::load_time_zone(name, &zone);
  return zone;
}

std::optional<Moment> parse_as(const char* format, const std::string& text, const std::string& zone) {
  cctz::time_point<std::chrono::seconds> time;
  if (!cctz::parse(format, text, zone_named(zone), &time)) return std::nullopt;
  // %Y would take the 3 of 3/1/27 for a year.
  if (time.time_since_epoch().count() < 0) return std::nullopt;
  return time.time_since_epoch().count();
}

/// A date in one of the forms `dates`, with a time of day as a spreadsheet writes it, or with none.
std::optional<Moment> parse_dated(std::initializer_list<std::string> dates, const std::string& text,
                                  const std::string& zone) {
  for (const std::string& date : dates) {
    if (const auto moment = parse_as((date + " %H:%M:%S").c_str(), text + " 23:59:59", zone)) return moment;
    for (const char* time : {" %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"}) {
      if (const auto moment = parse_as((date + time).c_str(), text, zone)) return moment;
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_time_zone(const std::string& zone) {
  cctz::time_zone loaded;
  return !zone.starts_with('/') && zone.find('.') == std::string::npos && cctz::load_time_zone(zone, &loaded);
}

std::optional<Moment> parse_moment(std::string_view text, const std::string& zone) {
  const std::string written(trim(text));
  for (const char* format : formats_with_offset) {
    if (const auto moment = parse_as(format, written, "")) return moment;
  }
  if (zone.empty()) return std::nullopt;
  for (const char* format : local_formats) {
    if (const auto moment = parse_as(format, written, zone)) return moment;
  }
  if (const auto moment = parse_dated({"%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d.%m.%y"}, written, zone)) return moment;
  const std::optional<Moment> month_first = parse_dated({"%m/%d/%Y", "%m/%d/%y"}, written, zone);
  const std::optional<Moment> day_first = parse_dated({"%d/%m/%Y", "%d/%m/%y"}, written, zone);
  if (month_first && day_first && month_first != day_first) return std::nullopt;
  return month_first ? month_first : day_first;
}

std::string iso_moment(Moment moment, const std::string& zone) {
  const cctz::time_point<std::chrono::seconds> time{std::chrono::seconds(moment)};
  return cctz::format("%Y-%m-%dT%H:%M:%S%Ez", time, zone_named(zone));
}

}  // namespace arena::referee
