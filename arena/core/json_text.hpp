#pragma once

#include <fmt/core.h>

#include <cmath>
#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "arena/core/text.hpp"

namespace arena {

/// One JSON value, held as its text, for the data of web pages. Strings are made `printable` and hold no "<", so that
/// they cannot end a script element. This only joins values: `Json` writes the strings, and fmt the numbers.
/// With a `Json` tree in its place, a report of 300 entrants on 1,000 instances took 2.0 s of CPU instead of 1.4 s and
/// 2 MB more memory, and the report's module took 13 s to compile instead of 8.5 s.
class JsonText {
 public:
  JsonText() = default;
  template <std::integral Integer>
  JsonText(Integer value) : text_(fmt::format("{}", value)) {}
  JsonText(double value, int digits = 10)
      : text_(std::isfinite(value) ? fmt::format("{:.{}g}", value, digits) : "null") {}
  JsonText(const std::string& value) : text_(quoted(value)) {}
  JsonText(std::string_view value) : text_(quoted(value)) {}
  JsonText(const char* value) : text_(quoted(value)) {}
  template <class Value>
  JsonText(const std::optional<Value>& value) : JsonText(value ? JsonText(*value) : JsonText()) {}
  template <class Value>
  JsonText(const std::vector<Value>& values) : text_("[]") {
    for (const Value& value : values) push(value);
  }

  static JsonText array(std::initializer_list<JsonText> values = {}) { return std::vector(values); }
  static JsonText object(std::initializer_list<std::pair<std::string_view, JsonText>> members = {}) {
    JsonText object = verbatim("{}");
    for (const auto& [key, value] : members) object.set(key, value);
    return object;
  }
  /// `json` must be valid.
  static JsonText verbatim(std::string_view json);

  /// Only on an array.
  void push(const JsonText& value) { add("", value); }
  /// Only on an object that lacks this key.
  void set(std::string_view key, const JsonText& value) { add(quoted(key) + ":", value); }

  const std::string& text() const { return text_; }

 private:
  void add(std::string_view label, const JsonText& value) {
    const char closer = text_.back();
    text_.pop_back();
    if (text_.size() > 1) text_ += ',';
    text_.append(label).append(value.text_) += closer;
  }

  static std::string quoted(std::string_view value);

  std::string text_ = "null";
};

}  // namespace arena
