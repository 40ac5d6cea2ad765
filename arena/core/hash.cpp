#include "arena/core/hash.hpp"

#include <sodium.h>

#include <stdexcept>

namespace arena {

Digest hash_of(std::span<const std::string_view> parts) {
  // Also selects the fastest ChaCha20, whose keys all come from here.
  static const bool ready = sodium_init() >= 0;
  if (!ready) throw std::runtime_error("libsodium could not start");

  Digest digest;
  crypto_generichash_state state;
  crypto_generichash_init(&state, nullptr, 0, digest.size());
  for (const std::string_view part : parts) {
    std::array<std::uint8_t, 8> length{};
    for (std::size_t i = 0; i < length.size(); ++i) length[i] = static_cast<std::uint64_t>(part.size()) >> (8 * i);
    crypto_generichash_update(&state, length.data(), length.size());
    crypto_generichash_update(&state, reinterpret_cast<const std::uint8_t*>(part.data()), part.size());
  }
  crypto_generichash_final(&state, digest.data(), digest.size());
  return digest;
}

std::string to_hex(std::string_view bytes) {
  std::string hex(bytes.size() * 2 + 1, '\0');
  sodium_bin2hex(hex.data(), hex.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  hex.pop_back();
  return hex;
}

}  // namespace arena
