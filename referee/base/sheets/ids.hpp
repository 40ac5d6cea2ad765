#pragma once

#include <string>
#include <string_view>
#include <vector>

// Ids that a spreadsheet or pandas took for numbers.
namespace arena::referee {

/// What each id of a column was before: "1001" for "1001.0", "1,001" or "1.001E+03". A digit that was lost is "?", so
/// "1.23457E+11" gives "123457??????". Any other text stays as it is.
std::vector<std::string> restored_ids(const std::vector<std::string>& column);

/// Whether `restored_ids` found that digits were lost.
bool has_lost_digits(std::string_view restored);

/// All that `restored_ids` might give for `id` if it had lost digits.
std::vector<std::string> shortened_forms(std::string_view id);

/// The same for ids that differ only by case, leading zeros or the way that a number is written.
std::string plain_id(const std::string& id);

}  // namespace arena::referee
