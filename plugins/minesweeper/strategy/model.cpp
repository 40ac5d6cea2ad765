#include "plugins/minesweeper/strategy/model.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace arena::strategy {

Model::Layer Model::activations(const Outlook& outlook) const {
  Layer sums = biases;
  for (int feature = 0; feature < Outlook::size; ++feature) {
#pragma GCC unroll 32
    for (int unit = 0; unit < hidden; ++unit) sums[unit] += outlook.features[feature] * input_weights[feature][unit];
  }
  for (float& sum : sums) sum = std::max(sum, 0.0F);
  return sums;
}

double Model::prospects(const Layer& active) const {
  float sum = output_bias;
  for (int unit = 0; unit < hidden; ++unit) sum += active[unit] * output_weights[unit];
  return 1 / (1 + std::exp(-sum));
}

const Model& trained_model() {
  static constexpr auto model = std::bit_cast<Model>(Model::Flat{
#include "plugins/minesweeper/strategy/weights.inc"
  });
  return model;
}

}  // namespace arena::strategy
