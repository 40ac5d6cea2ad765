#pragma once

#include <array>

#include "plugins/minesweeper/strategy/outlook.hpp"

namespace arena::strategy {

/// A neural network with one hidden layer that judges a position by its outlook.
struct Model {
  static constexpr int hidden = 32;
  using Layer = std::array<float, hidden>;
  /// All the members, in order.
  using Flat = std::array<float, (Outlook::size + 2) * hidden + 1>;

  std::array<Layer, Outlook::size> input_weights;
  Layer biases;
  Layer output_weights;
  float output_bias;

  Layer activations(const Outlook& outlook) const;
  double prospects(const Layer& active) const;
  /// The chance of winning, leaving aside the flips that `CoinFlips` accounts for.
  double prospects(const Outlook& outlook) const { return prospects(activations(outlook)); }
};

/// The model fitted by self-play on generated boards.
const Model& trained_model();

}  // namespace arena::strategy
