#include "arena/core/text.hpp"

#include <fmt/ranges.h>
#include <utf8proc.h>

#include <array>
#include <charconv>
#include <cmath>

namespace arena {
namespace {

struct Character {
  char32_t code = 0;
  /// 0 if the bytes are not UTF-8.
  std::size_t bytes = 0;
};

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

Character first_character(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  return bytes > 0 ? Character{static_cast<char32_t>(code), static_cast<std::size_t>(bytes)} : Character{};
}

bool is_unsafe(char32_t code) {
  const bool control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
  const bool reorders = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return control || reorders || code == 0xFFFE || code == 0xFFFF;
}

std::string spell_unsafe(std::string_view text, bool keep_layout) {
  std::string safe;
  safe.reserve(text.size());
  while (!text.empty()) {
    const Character next = first_character(text);
    const bool layout = keep_layout && (next.code == '\n' || next.code == '\t');
    const bool keep = next.bytes > 0 && (layout || !is_unsafe(next.code));
    safe +=
        keep ? std::string(text.substr(0, next.bytes)) : fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    text.remove_prefix(keep ? next.bytes : 1);
  }
  return safe;
}

template <class Number>
std::optional<Number> parse_whole(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

std::string_view trim(std::string_view text, std::string_view unwanted) {
  const std::size_t first = text.find_first_not_of(unwanted);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(unwanted) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, start);
    pieces.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  return fmt::format("{}", fmt::join(pieces, separator));
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<std::int64_t> parse_integer(std::string_view text) { return parse_whole<std::int64_t>(text); }

std::optional<double> parse_real(std::string_view text) {
  const std::optional<double> value = parse_whole<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> whole_number(std::string_view text, double largest) {
  if (const std::optional<std::int64_t> integer = parse_integer(text)) return integer;
  const std::optional<double> real = parse_real(text);
  if (!real || *real != std::trunc(*real) || std::abs(*real) > largest) return std::nullopt;
  return static_cast<std::int64_t>(*real);
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t bytes = first_character(text).bytes;
    if (bytes == 0) return false;
    text.remove_prefix(bytes);
  }
  return true;
}

std::string printable(std::string_view text) { return spell_unsafe(text, true); }

std::string printable_line(std::string_view text) { return spell_unsafe(text, false); }

std::string excerpt(std::string_view text, std::size_t most) {
  if (text.size() <= most) return printable_line(text);
  while (most > 0 && continues_character(text[most])) --most;
  return printable_line(text.substr(0, most)) + "…";
}

std::vector<std::string> wrapped(const std::vector<std::string>& paragraphs, std::size_t columns,
                                 std::size_t longest_word) {
  std::vector<std::string> lines;
  for (const std::string& paragraph : paragraphs) {
    lines.emplace_back();
    for (const std::string_view word : split(paragraph)) {
      if (!lines.back().empty() && lines.back().size() + word.size() >= columns) lines.emplace_back();
      lines.back() += (lines.back().empty() ? "" : " ") + excerpt(word, longest_word);
    }
  }
  return lines;
}

std::string escape_xml(std::string_view text) {
  constexpr std::string_view special = "&<>\"'";
  constexpr std::array<std::string_view, special.size()> entities = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string escaped;
  for (const char& letter : printable(text)) {
    const std::size_t index = special.find(letter);
    escaped += index == std::string_view::npos ? std::string_view(&letter, 1) : entities[index];
  }
  return escaped;
}

std::string ansi(std::string_view text, std::string_view style, bool colour) {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

}  // namespace arena
