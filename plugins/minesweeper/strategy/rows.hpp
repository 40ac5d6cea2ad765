#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace arena::strategy {

/// The values of one layer of the model, or one input's weights in it.
struct alignas(64) Row : std::array<float, 32> {
  static constexpr int width = 32;

  Row& operator+=(const Row& other) {
    const Row added = other;  // A copy cannot overlap, so the loop becomes a few vector operations.
#pragma GCC unroll 32
    for (int unit = 0; unit < width; ++unit) (*this)[unit] += added[unit];
    return *this;
  }
  Row operator*(float factor) const {
    Row product;
#pragma GCC unroll 32
    for (int unit = 0; unit < width; ++unit) product[unit] = (*this)[unit] * factor;
    return product;
  }
  void raise_to(const Row& other) {
    const Row floor = other;
#pragma GCC unroll 8
    for (int unit = 0; unit < width; ++unit) (*this)[unit] = (*this)[unit] > floor[unit] ? (*this)[unit] : floor[unit];
  }
};

/// A view of floats as a matrix.
struct Matrix {
  const float* first;
  int row_step;
  int column_step;

  /// A row for each record, which must consist of floats.
  template <class Record>
  static Matrix of(const Record* records) {
    return {reinterpret_cast<const float*>(records), sizeof(Record) / sizeof(float), 1};
  }
  Matrix transposed() const { return {first, column_step, row_step}; }
};

/// To rectify is to make each negative value zero.
enum class Then { nothing, rectify };

/// The floats in this processor's widest vectors: 4, 8 or 16.
int most_lanes();

/// Adds `factors` times `rows` to `sums`. It gives the same bits with vectors of any width, which no library promises.
void add_product(std::span<Row> sums, Matrix factors, std::span<const Row> rows, Then then = Then::nothing,
                 int lanes = most_lanes());

}  // namespace arena::strategy
