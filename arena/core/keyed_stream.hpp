#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "arena/core/hash.hpp"

namespace arena {

/// ChaCha20 as a source of random choices. Unlike the std:: distributions, it is the same with every compiler,
/// and what it has given tells nothing of its key.
class KeyedStream {
 public:
  explicit KeyedStream(const Digest& key) : key_(key) {}

  std::uint32_t next();
  /// Exactly uniform in [0, bound), for a positive bound.
  std::uint32_t below(std::uint32_t bound);
  /// Uniform in [low, high].
  int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  bool one_in(std::uint32_t times) { return below(times) == 0; }
  /// A key for a stream of its own.
  Digest next_key();

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  Digest key_;
  std::array<std::uint8_t, 512> buffer_{};
  std::size_t used_ = buffer_.size();
  std::uint64_t next_block_ = 0;
};

}  // namespace arena
