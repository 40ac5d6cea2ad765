// The part of the protobuf wire format that the games' messages use, so that an agent needs no library.
#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace arena::sdk::wire {

enum WireType : unsigned { varint_type = 0, fixed64_type = 1, bytes_type = 2, fixed32_type = 5 };

/// Walks the fields of one message. Fields that the caller does not know are simply passed over.
class Reader {
 public:
  explicit Reader(std::string_view message) : rest_(message) {}

  /// Moves to the next field; false at the end.
  bool next() {
    if (rest_.empty()) return false;
    const std::uint64_t tag = take_varint();
    field_ = static_cast<unsigned>(tag >> 3);
    type_ = static_cast<unsigned>(tag & 7);
    number_ = type_ == varint_type ? take_varint() : 0;
    bytes_ = type_ == varint_type ? std::string_view() : take(payload_size());
    return true;
  }

  unsigned field() const { return field_; }
  std::uint64_t number() const { return number_; }
  int integer() const { return static_cast<int>(number_); }
  std::string_view bytes() const { return bytes_; }

  /// Appends the values of a repeated field, packed or not.
  void append_to(std::vector<int>& values) const {
    if (type_ == varint_type) return values.push_back(integer());
    for (Reader packed(bytes_); !packed.rest_.empty();) values.push_back(static_cast<int>(packed.take_varint()));
  }
  void append_to(std::vector<double>& values) const {
    for (Reader packed(bytes_); !packed.rest_.empty();) {
      const std::string_view little_endian = packed.take(8);
      std::uint64_t bits = 0;
      for (int i = 7; i >= 0; --i) bits = bits << 8 | static_cast<unsigned char>(little_endian[i]);
      std::memcpy(&values.emplace_back(), &bits, sizeof bits);
    }
  }

 private:
  [[noreturn]] static void fail() { throw std::runtime_error("the referee's message is malformed"); }

  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) fail();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::uint64_t take_varint() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte & 0x7Fu} << shift;
      if (byte < 0x80) return value;
    }
    fail();
  }

  std::uint64_t payload_size() {
    if (type_ == bytes_type) return take_varint();
    if (type_ != fixed64_type && type_ != fixed32_type) fail();
    return type_ == fixed64_type ? 8 : 4;
  }

  std::string_view rest_;
  std::string_view bytes_;
  std::uint64_t number_ = 0;
  unsigned field_ = 0;
  unsigned type_ = 0;
};

/// Builds one message. As in proto3, zero and empty values are left out.
class Writer {
 public:
  void integer(unsigned field, std::int64_t value) {
    if (value == 0) return;
    put_varint(field << 3 | varint_type);
    put_varint(static_cast<std::uint64_t>(value));
  }

  /// A nested message, which is written even when it is empty.
  void message(unsigned field, std::string_view content) {
    put_varint(field << 3 | bytes_type);
    put_varint(content.size());
    bytes_ += content;
  }

  /// Bytes that are not UTF-8 would make the whole message unreadable, so each becomes a question mark.
  void text(unsigned field, std::string_view value) {
    std::string valid;
    while (!value.empty()) {
      const std::size_t size = character_size(value);
      valid += size > 0 ? value.substr(0, size) : "?";
      value.remove_prefix(size > 0 ? size : 1);
    }
    if (!valid.empty()) message(field, valid);
  }

  void packed(unsigned field, const std::vector<int>& values) {
    Writer content;
    for (const int value : values) content.put_varint(static_cast<std::uint64_t>(std::int64_t{value}));
    if (!values.empty()) message(field, content.bytes_);
  }

  /// For a game whose actions are not protobuf.
  void raw(std::string_view bytes) { bytes_ += bytes; }

  const std::string& bytes() const { return bytes_; }
  void clear() { bytes_.clear(); }

 private:
  /// The length of the UTF-8 character that begins `text`, or 0 if none does.
  static std::size_t character_size(std::string_view text) {
    const auto at = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; };
    const int lead = at(0);
    if (lead < 0x80) return 1;
    const int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    const int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (lead < 0xC2 || lead > 0xF4 || at(1) < least || at(1) > most) return 0;
    const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    for (std::size_t i = 2; i < size; ++i) {
      if ((at(i) & 0xC0) != 0x80) return 0;
    }
    return size;
  }

  void put_varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes_ += static_cast<char>(value | 0x80);
    bytes_ += static_cast<char>(value);
  }

  std::string bytes_;
};

}  // namespace arena::sdk::wire
