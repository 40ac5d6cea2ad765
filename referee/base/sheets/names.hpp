#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arena::referee {

inline constexpr std::string_view decimal_digits = "0123456789";

/// Whether there are some digits and nothing else.
bool is_digits(std::string_view text);
/// The runs of digits.
std::size_t count_numbers(std::string_view text);

/// The words of which `folded` is made.
std::vector<std::string> folded_words(std::string_view name);

/// The letters and digits of a name in any alphabet, without case, accents, spaces or punctuation: "García, José"
/// gives "garciajose", as does a file name that a course platform made of it.
std::string folded(std::string_view name);

/// The `folded` forms of a name with each of its words first in turn, so that the family name may come first or last.
std::vector<std::string> folded_orders(std::string_view name);

/// One part of a path that resembles `name` and is harmless on any system, in a link and on a command line.
/// Different names may give the same one.
std::string safe_file_name(std::string_view name);

}  // namespace arena::referee
