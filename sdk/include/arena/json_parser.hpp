// The rest of json.hpp, which includes it.
#pragma once

#include "json.hpp"

namespace arena::sdk {

class Json::Parser {
 public:
  explicit Parser(std::string_view text) : all_(text), rest_(text) {}

  Json whole() {
    constexpr int deepest = 64;
    Json value;
    read(value, deepest);
    skip_space();
    require(rest_.empty());
    return value;
  }

 private:
  void require(bool holds) const {
    if (holds) return;
    int line = 1;
    for (const char letter : all_.substr(0, all_.size() - rest_.size())) line += letter == '\n' ? 1 : 0;
    throw Malformed(line);
  }
  char peek() const { return rest_.empty() ? '\0' : rest_.front(); }
  char next() {
    require(!rest_.empty());
    const char letter = rest_.front();
    rest_.remove_prefix(1);
    return letter;
  }
  bool take(char letter) { return peek() == letter && next() == letter; }
  bool take(std::string_view word) {
    if (rest_.substr(0, word.size()) != word) return false;
    rest_.remove_prefix(word.size());
    return true;
  }
  void skip_space() {
    while (peek() == ' ' || peek() == '\n' || peek() == '\r' || peek() == '\t') next();
  }
  bool take_sign(char sign) {
    skip_space();
    return take(sign);
  }

  void read(Json& value, int depth) {
    if (take_sign('"')) {
      value.kind_ = Kind::text;
      read_text(value.text_);
    } else if (peek() == '[' || peek() == '{') {
      read_items(value, depth);
    } else if (peek() == 't' || peek() == 'f') {
      value.kind_ = Kind::flag;
      value.text_ = peek() == 't' ? "true" : "false";
      require(take(value.text_));
    } else if (peek() != 'n' || !take("null")) {
      read_number(value);
    }
  }

  void read_items(Json& value, int depth) {
    require(depth > 0);
    const bool keyed = next() == '{';
    value.kind_ = keyed ? Kind::object : Kind::array;
    if (take_sign(keyed ? '}' : ']')) return;
    value.items_.reserve(4);
    do {
      Json& item = value.items_.emplace_back();
      if (keyed) {
        require(take_sign('"'));
        read_text(item.key_);
        require(take_sign(':'));
      }
      read(item, depth - 1);
    } while (take_sign(','));
    require(take(keyed ? '}' : ']'));
  }

  void take_digits() {
    require(peek() >= '0' && peek() <= '9');
    while (peek() >= '0' && peek() <= '9') next();
  }

  void read_number(Json& value) {
    const std::string_view from = rest_;
    take('-');
    if (!take('0')) take_digits();
    if (take('.')) take_digits();
    if (take('e') || take('E')) {
      if (!take('+')) take('-');
      take_digits();
    }
    value.kind_ = Kind::number;
    value.text_ = from.substr(0, from.size() - rest_.size());
    if (value.text_.size() > 4) require(std::isfinite(value.number()));
  }

  void read_text(std::string& text) {
    while (!take('"')) {
      const auto byte = static_cast<unsigned char>(peek());
      require(byte >= 0x20);
      if (byte >= 0x80) {
        const std::size_t length = letter_length(rest_);
        require(length > 0);
        text += rest_.substr(0, length);
        rest_.remove_prefix(length);
      } else if (const char letter = next(); letter != '\\') {
        text += letter;
      } else if (take('u')) {
        append(read_escaped(), text);
      } else {
        const std::size_t which = std::string_view("\"\\/bfnrt").find(next());
        require(which != std::string_view::npos);
        text += "\"\\/\b\f\n\r\t"[which];
      }
    }
  }

  unsigned read_hex() {
    unsigned unit = 0;
    for (int count = 0; count < 4; ++count) {
      const std::size_t digit = std::string_view("0123456789abcdefABCDEF").find(next());
      require(digit != std::string_view::npos);
      unit = unit << 4 | static_cast<unsigned>(digit < 16 ? digit : digit - 6);
    }
    return unit;
  }

  unsigned read_escaped() {
    const unsigned high = read_hex();
    if (high >> 10 != 0xD800 >> 10) return high;
    require(take("\\u"));
    const unsigned low = read_hex();
    require(low >> 10 == 0xDC00 >> 10);
    return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
  }

  void append(unsigned point, std::string& text) const {
    require(point >> 11 != 0xD800 >> 11);
    const int more = (point >= 0x80 ? 1 : 0) + (point >= 0x800 ? 1 : 0) + (point >= 0x10000 ? 1 : 0);
    text += static_cast<char>(more == 0 ? point : (0xFF80U >> more & 0xFF) | point >> 6 * more);
    for (int left = more - 1; left >= 0; --left) text += static_cast<char>(0x80 | (point >> 6 * left & 0x3F));
  }

  std::string_view all_;
  std::string_view rest_;
};

inline Json Json::parse(std::string_view text) { return Parser(text).whole(); }

}  // namespace arena::sdk
