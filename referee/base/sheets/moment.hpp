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

/// How to read 3/1/2027.
enum class DateOrder { unknown, day_first, month_first };

/// Reads ISO 8601, Gradescope's form of it, dates in the words of any language, and those that spreadsheets save. A
/// time with no offset is in `zone`, and a date with no time is that day's last second. Empty if it is none of these,
/// leaves day and month in doubt, or needs a zone and `zone` is empty.
std::optional<Moment> parse_moment(std::string_view text, const std::string& zone,
                                   DateOrder order = DateOrder::unknown);

/// The order of a date that can be read in only one, such as 15/3/2027.
DateOrder order_shown_by(std::string_view text);

/// The same time on the clocks of `zone`, or of UTC if it is empty, so many days on. A fraction is of 24 hours.
Moment days_after(Moment moment, double days, const std::string& zone);

/// "2027-03-01T23:59:00-05:00"; in UTC if `zone` is empty.
std::string iso_moment(Moment moment, const std::string& zone);

/// "Mon 1 Mar 2027, 23:59 EST", with the seconds unless they are 0; in UTC if `zone` is empty.
std::string moment_in_words(Moment moment, const std::string& zone);

}  // namespace arena::referee
