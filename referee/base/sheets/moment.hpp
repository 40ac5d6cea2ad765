#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace arena::referee {

/// Seconds since 1970, in UTC.
using Moment = std::int64_t;

inline constexpr Moment seconds_a_day = 24 * 60 * 60;

/// Whether this machine knows a zone of that name, such as "Europe/Berlin".
bool is_time_zone(const std::string& zone);

/// Reads ISO 8601, Gradescope's form of it, the dates of an English Moodle, and those that Excel saves in which day and
/// month cannot be confused. A time with no offset is in `zone`, and a date with no time is that day's last second.
/// Empty if it is none of these, or needs a zone and `zone` is empty.
std::optional<Moment> parse_moment(std::string_view text, const std::string& zone);

/// "2027-03-01T23:59:00-05:00"; in UTC if `zone` is empty.
std::string iso_moment(Moment moment, const std::string& zone);

}  // namespace arena::referee
