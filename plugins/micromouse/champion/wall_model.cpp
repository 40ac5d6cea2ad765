// A network with one hidden layer, fitted by scripts/fit-wall-model. It picks up the habits of maze builders: every
// post touches a wall, corridors and staircases tend to go on, the rim is often open, a goal has few doors.
#include "wall_model.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace arena::micromouse::champion {
namespace {

constexpr int window_size = 42;
constexpr int hidden_size = 16;
using Layer = std::array<short, hidden_size>;

/// In hundredths.
struct Weights {
  /// For each point of the window, one layer for each mark but the blank.
  std::array<Layer, 2 * window_size> inputs;
  Layer biases;
  Layer outputs;
  short output_bias;
};

constexpr Weights weights = {
#include "wall_weights.inc"
};

struct Offset {
  int across;
  int along;
};

/// The cells and edges around an edge; posts tell nothing.
constexpr std::array<Offset, window_size> window = [] {
  std::array<Offset, window_size> offsets{};
  int count = 0;
  for (int across = -model_reach; across <= model_reach; ++across) {
    for (int along = 1 - model_reach; along < model_reach; ++along) {
      const int distance = std::max(across, -across) + std::max(along, -along);
      const bool is_post = across % 2 == 0 && along % 2 != 0;
      if (distance > 0 && distance <= model_reach && !is_post) offsets.at(count++) = {across, along};
    }
  }
  return offsets;
}();

}  // namespace

float odds_of_opening(const Mark* edge, int across, int along) {
  Layer hidden = weights.biases;
  for (int point = 0; point < window_size; ++point) {
    const int mark = static_cast<int>(edge[window[point].across * across + window[point].along * along]);
    if (mark == 0) continue;
    const Layer& input = weights.inputs[2 * point + mark - 1];
    for (int unit = 0; unit < hidden_size; ++unit) hidden[unit] += input[unit];
  }
  int sum = 100 * weights.output_bias;
  for (int unit = 0; unit < hidden_size; ++unit) sum += std::max<int>(hidden[unit], 0) * weights.outputs[unit];
  // No statistic may make an edge certain.
  return std::exp(std::clamp(static_cast<float>(sum) / 10'000, -7.0F, 7.0F));
}

}  // namespace arena::micromouse::champion
