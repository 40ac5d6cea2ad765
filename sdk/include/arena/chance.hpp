#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <utility>

namespace arena::game {

/// A game's source of chance: ChaCha20 under the referee's key, so that what it has given tells nothing of the rest.
/// Unlike the std:: distributions, its choices are the same with every compiler.
class Chance {
 public:
  explicit Chance(const std::array<std::uint32_t, 8>& key = {}) : key_(key) {}

  std::uint32_t next() {
    if (used_ == block_.size()) refill();
    return block_[used_++];
  }
  /// From 0 to `bound` - 1, each as likely.
  int below(std::int64_t bound) {
    if (bound <= 0 || bound > INT32_MAX) throw std::invalid_argument("`random` was asked to choose among nothing");
    const auto count = static_cast<std::uint32_t>(bound);
    std::uint32_t value = next();
    while (value < -count % count) value = next();
    return static_cast<int>(value % count);
  }
  /// From `low` to `high`, both included.
  int between(int low, int high) { return low + below(std::int64_t{high} - low + 1); }
  /// At least 0 and less than 1.
  double real() { return next() * 0x1p-32; }

  /// One item of a vector or array.
  template <class Items>
  auto pick(const Items& items) {
    return items[below(static_cast<std::int64_t>(items.size()))];
  }
  template <class Items>
  void shuffle(Items& items) {
    for (auto left = static_cast<int>(items.size()); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  void mix(int a, int b, int c, int d) {
    const auto stir = [&](int sum, int added, int turned, int by) {
      block_[sum] += block_[added];
      const std::uint32_t bits = block_[turned] ^ block_[sum];
      block_[turned] = bits << by | bits >> (32 - by);
    };
    stir(a, b, d, 16);
    stir(c, d, b, 12);
    stir(a, b, d, 8);
    stir(c, d, b, 7);
  }

  void refill() {
    std::array<std::uint32_t, 16> state = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
    for (std::size_t word = 0; word < key_.size(); ++word) state[4 + word] = key_[word];
    state[12] = static_cast<std::uint32_t>(blocks_);
    state[13] = static_cast<std::uint32_t>(blocks_++ >> 32);
    block_ = state;
    for (int round = 0; round < 10; ++round) {
      for (int at = 0; at < 4; ++at) mix(at, 4 + at, 8 + at, 12 + at);
      for (int at = 0; at < 4; ++at) mix(at, 4 + (at + 1) % 4, 8 + (at + 2) % 4, 12 + (at + 3) % 4);
    }
    for (std::size_t word = 0; word < state.size(); ++word) block_[word] += state[word];
    used_ = 0;
  }

  std::array<std::uint32_t, 8> key_;
  std::array<std::uint32_t, 16> block_{};
  std::size_t used_ = block_.size();
  std::uint64_t blocks_ = 0;
};

}  // namespace arena::game
