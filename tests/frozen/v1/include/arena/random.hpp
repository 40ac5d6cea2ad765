#pragma once

#include <cstdint>
#include <stdexcept>
#include <utility>

namespace arena::sdk {

/// A seeded generator (SplitMix64) that gives the same choices with every compiler, and in the Python SDK.
class Random {
 public:
  explicit Random(std::uint64_t seed = 0) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15u;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBu;
    return mixed ^ (mixed >> 31);
  }

  /// From 0 to `bound` - 1.
  int below(std::int64_t bound) {
    if (bound <= 0) throw std::invalid_argument("Random was asked to choose among nothing");
    return static_cast<int>(next() % static_cast<std::uint64_t>(bound));
  }

  /// At least 0 and less than 1.
  double real() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  /// One item of a vector or array.
  template <class Items>
  auto pick(const Items& items) {
    return items[below(static_cast<std::int64_t>(items.size()))];
  }

  template <class Items>
  void shuffle(Items& items) {
    for (auto left = static_cast<int>(items.size()); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

  // These let it drive std::shuffle and the std:: distributions.
  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }
  result_type operator()() { return next(); }

 private:
  std::uint64_t state_;
};

}  // namespace arena::sdk
