#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace arena {

inline constexpr std::string_view whitespace = " \t\r\n\v\f";

std::string_view trim(std::string_view text, std::string_view unwanted = whitespace);
/// The non-empty pieces between any of `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = whitespace);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
/// ASCII letters only.
std::string to_lower(std::string_view text);
/// "1 maze", "2 mazes".
std::string counted(std::uint64_t count, std::string_view noun);

/// Empty unless all of `text` is one number in range.
std::optional<std::int64_t> parse_integer(std::string_view text);
/// Empty unless all of `text` is one finite number.
std::optional<double> parse_real(std::string_view text);
/// `parse_integer`, or else a whole number as spreadsheets write it, such as 5.0 or 5E+00, up to `largest` in size.
std::optional<std::int64_t> whole_number(std::string_view text, double largest = 1e15);

bool is_utf8(std::string_view text);
/// Valid UTF-8 with no control or direction-changing characters but newline and tab: the rest are spelled as \xNN.
std::string printable(std::string_view text);
/// `printable`, with newlines and tabs spelled out too.
std::string printable_line(std::string_view text);
/// `printable_line`, cut to about `most` bytes, for quoting a user's text in a message.
std::string excerpt(std::string_view text, std::size_t most = 40);
/// The paragraphs, broken at spaces to about `columns` bytes, with each word an `excerpt` of `longest_word`.
std::vector<std::string> wrapped(const std::vector<std::string>& paragraphs, std::size_t columns,
                                 std::size_t longest_word = SIZE_MAX);
/// `printable`, and safe as the text or a quoted attribute of XML, SVG or HTML.
std::string escape_xml(std::string_view text);

/// `text` in an ANSI style such as "1;31", or plain when `colour` is off.
std::string ansi(std::string_view text, std::string_view style, bool colour);

}  // namespace arena
