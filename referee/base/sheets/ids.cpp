#include "referee/base/sheets/ids.hpp"

#include <algorithm>
#include <optional>

#include "arena/core/text.hpp"
#include "referee/base/sheets/names.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t longest_id = 40;
/// What a floating-point number holds for certain.
constexpr std::size_t sure_digits = 15;

struct Scientific {
  std::string digits;
  /// Of the whole number.
  std::size_t length = 0;
};

std::optional<Scientific> as_scientific(std::string_view text) {
  // Without the sign, "1e5" is more likely somebody's login.
  const std::size_t mark = to_lower(text).find("e+");
  if (mark == std::string::npos || !is_digits(text.substr(mark + 2))) return std::nullopt;
  std::string digits(text.substr(0, mark));
  if (digits.find_first_of(".,") == 1) {
    digits.erase(1, 1);
  } else if (digits.size() != 1) {
    return std::nullopt;
  }
  const auto exponent = static_cast<std::size_t>(parse_integer(text.substr(mark + 2)).value_or(longest_id));
  if (!is_digits(digits) || exponent >= longest_id) return std::nullopt;
  if (digits.find_first_not_of('0', exponent + 1) != std::string::npos) return std::nullopt;
  return Scientific{digits, exponent + 1};
}

std::string keeping(std::string digits, std::size_t known) {
  for (std::size_t i = known; i < digits.size(); ++i) digits[i] = '?';
  return digits;
}

/// "1001" for "1001.00".
std::optional<std::string_view> before_zero_decimals(std::string_view text) {
  const std::size_t mark = text.find_last_not_of('0');
  if (mark == std::string::npos || mark + 1 == text.size() || (text[mark] != '.' && text[mark] != ','))
    return std::nullopt;
  return text.substr(0, mark);
}

/// "1234567" for "1,234,567", "1 234 567" or India's "12,34,567".
std::optional<std::string> ungrouped(std::string_view text) {
  if (is_digits(text)) return std::string(text);
  for (const std::string_view mark : {",", ".", " ", "'", "’", "\u202F", "\u2009"}) {
    const std::vector<std::string_view> groups = split(text, mark);
    if (groups.size() < 2 || groups[0].size() > 3 || groups.back().size() != 3) continue;
    const auto is_group = [](std::string_view group) { return group.size() == 2 || group.size() == 3; };
    if (std::ranges::all_of(groups, is_digits) && std::all_of(groups.begin() + 1, groups.end(), is_group))
      return join({groups.begin(), groups.end()}, "");
  }
  return std::nullopt;
}

/// What the ids of one column show of how they were all written.
struct NumberStyle {
  /// Zeros at the end of "1.01E+03" are left out, so its neighbours tell how many digits were kept.
  std::size_t precision = 0;
  /// Whether "1.000" is one.
  bool has_decimals = false;
};

NumberStyle style_of(const std::vector<std::string>& column) {
  NumberStyle style;
  std::size_t filled = 0, with_decimals = 0;
  for (const std::string& text : column) {
    if (const auto number = as_scientific(text)) style.precision = std::max(style.precision, number->digits.size());
    filled += text.empty() ? 0 : 1;
    with_decimals += before_zero_decimals(text) ? 1 : 0;
  }
  style.has_decimals = filled > 1 && with_decimals == filled;
  return style;
}

std::string restored_id(std::string_view text, const NumberStyle& style) {
  if (std::optional<Scientific> number = as_scientific(text)) {
    number->digits.resize(number->length, '0');
    return keeping(number->digits, std::min(style.precision, sure_digits));
  }
  // An apostrophe makes a spreadsheet keep a number as text.
  if (text.starts_with('\'') && is_digits(text.substr(1))) return std::string(text.substr(1));
  const std::optional<std::string> whole = ungrouped(text);
  const std::optional<std::string> cut = ungrouped(before_zero_decimals(text).value_or(""));
  if (cut && (style.has_decimals || !whole)) return keeping(*cut, sure_digits);
  return whole.value_or(std::string(text));
}

}  // namespace

std::vector<std::string> restored_ids(const std::vector<std::string>& column) {
  const NumberStyle style = style_of(column);
  std::vector<std::string> ids;
  ids.reserve(column.size());
  for (const std::string& text : column) ids.push_back(restored_id(text, style));
  return ids;
}

bool has_lost_digits(std::string_view restored) { return restored.ends_with('?') && is_digits(trim(restored, "?")); }

std::vector<std::string> shortened_forms(std::string_view id) {
  const std::string digits = plain_id(std::string(id));
  if (!is_digits(digits) || digits.size() > longest_id) return {};
  std::vector<std::string> forms;
  for (std::size_t known = 1; known < digits.size(); ++known) {
    std::string form = keeping(digits, known);
    forms.push_back(form);
    if (digits[known] < '5') continue;
    std::size_t at = known;
    while (at > 0 && form[at - 1] == '9') form[--at] = '0';
    if (at > 0) ++form[at - 1];
    forms.push_back(at > 0 ? form : keeping("1" + form, known));
  }
  return forms;
}

std::string plain_id(const std::string& id) {
  std::string restored = restored_ids({id})[0];
  if (has_lost_digits(restored)) restored = id;
  const std::size_t zeros = std::min(restored.find_first_not_of('0'), restored.size());
  return to_lower(restored.substr(zeros));
}

}  // namespace arena::referee
