#include "plugins/minesweeper/strategy/rows.hpp"

#include <cstring>

namespace arena::strategy {
namespace {

using Four = float __attribute__((vector_size(16)));
using Eight = float __attribute__((vector_size(32)));
using Sixteen = float __attribute__((vector_size(64)));

/// Unrolled, the sums stay in registers.
template <class Vector, int height>
[[gnu::always_inline]] inline void add_block(Row* sums, Matrix factors, std::span<const Row> rows, Then then) {
  constexpr int lanes = sizeof(Vector) / sizeof(float);
  constexpr int parts = Row::width / lanes;
  Vector block[height * parts];
#pragma GCC unroll 8
  for (int at = 0; at < height * parts; ++at) {
    std::memcpy(&block[at], &sums[at / parts][at % parts * lanes], sizeof(Vector));
  }
  for (const Row& row : rows) {
#pragma GCC unroll 8
    for (int at = 0; at < height * parts; ++at) {
      Vector part;
      std::memcpy(&part, &row[at % parts * lanes], sizeof part);
      block[at] += factors.first[at / parts * factors.row_step] * part;
    }
    factors.first += factors.column_step;
  }
#pragma GCC unroll 8
  for (int at = 0; at < height * parts; ++at) {
    if (then == Then::rectify) block[at] = block[at] > 0 ? block[at] : 0;
    std::memcpy(&sums[at / parts][at % parts * lanes], &block[at], sizeof(Vector));
  }
}

template <class Vector>
[[gnu::always_inline]] inline void add_blocks(std::span<Row> sums, Matrix factors, std::span<const Row> rows,
                                              Then then) {
  constexpr int height = 8 * sizeof(Vector) / sizeof(Row);
  const auto from = [&](int row) {
    return Matrix{factors.first + row * factors.row_step, factors.row_step, factors.column_step};
  };
  int row = 0;
  for (; row + height <= std::ssize(sums); row += height) add_block<Vector, height>(&sums[row], from(row), rows, then);
  for (; row < std::ssize(sums); ++row) add_block<Vector, 1>(&sums[row], from(row), rows, then);
}

#ifdef __x86_64__
[[gnu::target("avx")]] void add_by_eights(std::span<Row> sums, Matrix factors, std::span<const Row> rows, Then then) {
  add_blocks<Eight>(sums, factors, rows, then);
}

[[gnu::target("avx512f")]] void add_by_sixteens(std::span<Row> sums, Matrix factors, std::span<const Row> rows,
                                                Then then) {
  add_blocks<Sixteen>(sums, factors, rows, then);
}
#endif

}  // namespace

int most_lanes() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) return 16;
  if (__builtin_cpu_supports("avx")) return 8;
#endif
  return 4;
}

void add_product(std::span<Row> sums, Matrix factors, std::span<const Row> rows, Then then,
                 [[maybe_unused]] int lanes) {
  if (rows.empty() && then == Then::nothing) return;
#ifdef __x86_64__
  if (lanes == 16) return add_by_sixteens(sums, factors, rows, then);
  if (lanes == 8) return add_by_eights(sums, factors, rows, then);
#endif
  add_blocks<Four>(sums, factors, rows, then);
}

}  // namespace arena::strategy
