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

/// One JSON value, held as its text, for the data of web pages. It builds no tree, so it takes no more memory than its
/// text. Strings are made `printable` and hold no "<", so that they cannot end a script element.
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
  static JsonText verbatim(std::string_view json) {
    JsonText value;
    value.text_.clear();
    for (const char letter : json) append_letter(value.text_, letter);
    return value;
  }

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

  static void append_letter(std::string& text, char letter) { letter == '<' ? text += "\\u003c" : text += letter; }

  static std::string quoted(std::string_view value) {
    std::string text = "\"";
    for (const char letter : printable(value)) {
      if (letter == '"' || letter == '\\' || letter == '\n' || letter == '\t') text += '\\';
      append_letter(text, letter == '\n' ? 'n' : letter == '\t' ? 't' : letter);
    }
    return text += '"';
  }

  std::string text_ = "null";
};

}  // namespace arena
