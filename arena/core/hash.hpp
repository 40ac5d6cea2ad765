#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace arena {

using Digest = std::array<std::uint8_t, 32>;

/// BLAKE2b of a list of parts. Each part's length is hashed too, so that moving a boundary changes the digest.
Digest hash_of(std::span<const std::string_view> parts);
inline Digest hash_of(std::initializer_list<std::string_view> parts) {
  return hash_of(std::span(parts.begin(), parts.size()));
}

inline std::string_view bytes_of(const Digest& digest) {
  return {reinterpret_cast<const char*>(digest.data()), digest.size()};
}

std::string to_hex(std::string_view bytes);
inline std::string to_hex(const Digest& digest) { return to_hex(bytes_of(digest)); }

}  // namespace arena
