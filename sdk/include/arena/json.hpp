// The values that a game from outside and its agents trade. The SDK needs nothing but a compiler, so it has its own.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace arena::sdk {

/// Null, a bool, a number, text, an array or an object. Asking for the wrong kind throws `std::invalid_argument`.
class Json {
 public:
  enum class Kind { null, flag, number, text, array, object };
  struct Malformed : std::invalid_argument {
    explicit Malformed(int at_line) : std::invalid_argument("this is not JSON"), line(at_line) {}

    int line;
  };

  Json() = default;
  Json(std::nullptr_t) {}
  Json(bool flag) : kind_(Kind::flag), text_(flag ? "true" : "false") {}
  template <class Integer, std::enable_if_t<std::is_integral_v<Integer> && !std::is_same_v<Integer, char>, int> = 0>
  Json(Integer number) : kind_(Kind::number), text_(std::to_string(number)) {}
  Json(double number) : kind_(Kind::number), text_(literal_of(number)) {}
  Json(char letter) : kind_(Kind::text), text_(1, letter) {}
  Json(std::string text) : kind_(Kind::text), text_(std::move(text)) {}
  Json(std::string_view text) : kind_(Kind::text), text_(text) {}
  Json(const char* text) : kind_(Kind::text), text_(text) {}
  template <class Item>
  Json(const std::vector<Item>& items) : kind_(Kind::array), items_(items.begin(), items.end()) {}

  static Json array(std::initializer_list<Json> items = {}) {
    Json made(Kind::array);
    made.items_ = items;
    return made;
  }
  static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {}) {
    Json made(Kind::object);
    made.items_.reserve(members.size());
    for (const auto& [key, value] : members) made.set(key, value);
    return made;
  }
  /// Throws `Malformed` if `text` is not JSON, or is nested more than 64 deep.
  static Json parse(std::string_view text);

  Kind kind() const { return kind_; }
  bool is_null() const { return kind_ == Kind::null; }
  /// A number that is written with no point or exponent.
  bool is_integer() const { return kind_ == Kind::number && text_.find_first_of(".eE") == std::string::npos; }

  bool flag() const { return as(Kind::flag).text_ == "true"; }
  double number() const { return std::strtod(as(Kind::number).text_.c_str(), nullptr); }
  /// A number that is whole and fits.
  int integer() const {
    const double value = is_integer() ? static_cast<double>(std::strtoll(text_.c_str(), nullptr, 10)) : number();
    if (value != std::floor(value) || value < INT32_MIN || value > INT32_MAX) refuse("an int");
    return static_cast<int>(value);
  }
  const std::string& text() const { return as(Kind::text).text_; }

  /// An array's items, or an object's values in the order in which they were added.
  const std::vector<Json>& items() const { return kind_ == Kind::object ? items_ : as(Kind::array).items_; }
  auto begin() const { return items().begin(); }
  auto end() const { return items().end(); }
  std::size_t size() const { return items().size(); }
  template <class Index, std::enable_if_t<std::is_integral_v<Index>, int> = 0>
  const Json& operator[](Index index) const {
    if (static_cast<std::size_t>(index) >= size()) refuse("something with an item " + std::to_string(index));
    return items_[static_cast<std::size_t>(index)];
  }

  /// The key that this has in its object.
  const std::string& key() const { return key_; }
  bool has(std::string_view key) const { return find(key) != nullptr; }
  const Json& operator[](std::string_view key) const {
    const Json* member = find(key);
    if (member == nullptr) refuse("an object with the key '" + std::string(key) + "'");
    return *member;
  }

  void push(Json item) {
    as(Kind::array);
    items_.push_back(std::move(item));
  }
  void set(std::string_view key, Json value) {
    const Json* old = find(key);
    value.key_ = key;
    Json& member = old != nullptr ? items_[static_cast<std::size_t>(old - items_.data())] : items_.emplace_back();
    member = std::move(value);
  }

  /// On one line.
  std::string dump() const {
    std::string text;
    dump_to(text);
    return text;
  }
  void dump_to(std::string& out) const {
    if (kind_ == Kind::text) return quote(text_, out);
    if (kind_ != Kind::array && kind_ != Kind::object) return void(out += is_null() ? std::string_view("null") : text_);
    out += kind_ == Kind::array ? '[' : '{';
    for (const Json& item : items_) {
      if (&item != items_.data()) out += ',';
      if (kind_ == Kind::object) {
        quote(item.key(), out);
        out += ':';
      }
      item.dump_to(out);
    }
    out += kind_ == Kind::array ? ']' : '}';
  }

  /// The order of an object's members does not count, and 1 equals 1.0.
  friend bool operator==(const Json& a, const Json& b) {
    if (a.kind_ != b.kind_ || a.items_.size() != b.items_.size()) return false;
    if (a.kind_ == Kind::number && !(a.is_integer() && b.is_integer())) return a.number() == b.number();
    if (a.kind_ != Kind::object) return a.text_ == b.text_ && a.items_ == b.items_;
    std::size_t alike = 0;
    for (const Json& member : a.items_) alike += b.has(member.key()) && b[member.key()] == member ? 1 : 0;
    return alike == a.items_.size();
  }
  friend bool operator!=(const Json& a, const Json& b) { return !(a == b); }

 private:
  class Parser;

  explicit Json(Kind kind) : kind_(kind) {}

  const Json& as(Kind wanted) const {
    constexpr const char* names[] = {"null", "true or false", "a number", "text", "an array", "an object"};
    if (kind_ != wanted) refuse(names[static_cast<int>(wanted)]);
    return *this;
  }
  [[noreturn]] void refuse(const std::string& wanted) const {
    throw std::invalid_argument("the JSON value " + dump().substr(0, 80) + " is not " + wanted);
  }
  const Json* find(std::string_view key) const {
    for (const Json& member : as(Kind::object).items_) {
      if (member.key() == key) return &member;
    }
    return nullptr;
  }

  static std::string literal_of(double number) {
    if (!std::isfinite(number)) throw std::invalid_argument("JSON has only finite numbers");
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.15g", number);
    if (std::strtod(digits, nullptr) != number) std::snprintf(digits, sizeof digits, "%.17g", number);
    return std::string(digits) + (std::string_view(digits).find_first_of(".e") == std::string_view::npos ? ".0" : "");
  }
  static void quote(const std::string& text, std::string& out) {
    out += '"';
    for (std::size_t at = 0; at < text.size(); ++at) {
      const char letter = text[at];
      if (letter == '"' || letter == '\\') out += '\\';
      if (static_cast<unsigned char>(letter) >= 0x80) {
        // A game may cut an agent's text in the middle of a letter, and that must not void the episode.
        const std::size_t length = letter_length(std::string_view(text).substr(at));
        out += length > 0 ? std::string_view(text).substr(at, length) : "\\ufffd";
        at += length > 0 ? length - 1 : 0;
      } else if (letter >= 0x20) {
        out += letter;
      } else {
        out.append(letter < 0x10 ? "\\u000" : "\\u001") += "0123456789abcdef"[letter & 0xF];
      }
    }
    out += '"';
  }
  /// How many bytes the UTF-8 letter beyond ASCII has with which `text` begins; 0 if it is none.
  static std::size_t letter_length(std::string_view text) {
    const auto first = static_cast<unsigned char>(text.front());
    const std::size_t length = 2 + (first >= 0xE0 ? 1 : 0) + (first >= 0xF0 ? 1 : 0);
    if (first < 0xC2 || first > 0xF4 || text.size() < length) return 0;
    unsigned point = first & (0x7FU >> length);
    for (const char next : text.substr(1, length - 1)) {
      if ((next & 0xC0) != 0x80) return 0;
      point = point << 6 | (next & 0x3F);
    }
    const bool is_shortest = length == 2 || point >= (length == 3 ? 0x800U : 0x10000U);
    return is_shortest && point <= 0x10FFFF && point >> 11 != 0xD800 >> 11 ? length : 0;
  }

  Kind kind_ = Kind::null;
  /// For a number or a flag, its literal: no digit of a long integer is lost.
  std::string text_;
  std::vector<Json> items_;
  std::string key_;
};

}  // namespace arena::sdk

#include "json_parser.hpp"
