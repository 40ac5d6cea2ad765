#include "arena/core/keyed_stream.hpp"

#include <sodium.h>

namespace arena {

std::uint32_t KeyedStream::next() {
  if (used_ == buffer_.size()) {
    constexpr std::size_t block_bytes = 64;
    constexpr std::array<std::uint8_t, crypto_stream_chacha20_NONCEBYTES> nonce{};
    buffer_.fill(0);
    crypto_stream_chacha20_xor_ic(buffer_.data(), buffer_.data(), buffer_.size(), nonce.data(), next_block_,
                                  key_.data());
    next_block_ += buffer_.size() / block_bytes;
    used_ = 0;
  }
  std::uint32_t value = 0;
  for (int shift = 0; shift < 32; shift += 8) value |= std::uint32_t{buffer_[used_++]} << shift;
  return value;
}

std::uint32_t KeyedStream::below(std::uint32_t bound) {
  const std::uint32_t biased = -bound % bound;
  std::uint32_t value = next();
  while (value < biased) value = next();
  return value % bound;
}

Digest KeyedStream::next_key() {
  Digest key;
  for (std::uint8_t& byte : key) byte = next();
  return key;
}

}  // namespace arena
