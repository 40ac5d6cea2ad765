// Only the four basic operations are used, in a fixed order, so that any machine arrives at the same weights.
#include "fitting.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace arena::micromouse::workshop {
namespace {

using champion::Chart;
using champion::Clues;
using champion::WallModel;

constexpr int walks_of_a_view = 4;
constexpr int longest_walk = 130;
constexpr double share_of_hidden_goals = 0.3;
/// Of a walk's stops, and then of the edges still unseen there, these shares become examples.
constexpr double share_of_stops = 0.04;
constexpr double share_of_edges = 0.15;
constexpr int passes = 3;
constexpr float first_pace = 0.015F;
constexpr float weight_decay = 2e-4F;
constexpr int examples_between_decays = 1024;

struct Example {
  Clues::List clues;
  bool open;
};

void add_examples(const Maze& maze, const Chart& chart, Random& random, std::vector<Example>& examples) {
  const Clues clues(chart);
  for (const champion::Spot edge : chart.inner_edges()) {
    if (!chart.is_unseen(edge) || random.real() >= share_of_edges) continue;
    const auto [x, y] = chart.point_of(edge);
    const auto side = x % 2 == 0 ? games::micromouse::Direction::left : games::micromouse::Direction::down;
    examples.push_back({clues.about(edge), maze.is_open({x / 2, y / 2}, side)});
  }
}

/// A random depth-first walk with long moves.
void walk(const Maze& maze, Random& random, std::vector<Example>& examples) {
  const Briefing briefing = briefing_for(maze, random.real() < share_of_hidden_goals);
  Chart chart(briefing);
  Grid<bool> visited(maze.width(), maze.height());
  std::vector<Cell> trail = {briefing.start};
  for (int stops = 0; stops < longest_walk && !trail.empty();) {
    const Senses now = senses_at(maze, trail.back());
    if (!visited[now.cell]) {
      visited[now.cell] = true;
      ++stops;
      chart.learn(now);
      if (random.real() < share_of_stops) add_examples(maze, chart, random, examples);
    }
    std::vector<Cell> next;
    for (const Direction side : directions) {
      for (int length = 1; length <= std::min(now.open(side), longest_move); ++length) {
        if (!visited[now.cell.step(side, length)]) next.push_back(now.cell.step(side, length));
      }
    }
    if (next.empty()) {
      trail.pop_back();
    } else {
      trail.push_back(random.pick(next));
    }
  }
}

/// 1 / (1 + e^-x), with the power as (1 - x/n)^n, since libraries round theirs differently.
float chance_of(float logarithm_of_odds) {
  double power = 1 - std::clamp<double>(logarithm_of_odds, -20, 20) / 4096;
  for (int squaring = 0; squaring < 12; ++squaring) power *= power;
  return static_cast<float>(1 / (1 + power));
}

/// The wall model before it is rounded.
class Network {
 public:
  explicit Network(Random& random) : inputs_(Clues::value_count) {
    for (Layer& layer : std::span(inputs_).subspan(1)) {
      for (float& weight : layer) weight = static_cast<float>(0.3 * (random.real() - 0.5));
    }
    for (float& weight : outputs_) weight = static_cast<float>(0.5 * (random.real() - 0.5));
  }

  /// One step down the slope of the log loss.
  void learn(Example example, float pace) {
    const std::span clues(example.clues.begin(), std::remove(example.clues.begin(), example.clues.end(), 0));
    Layer hidden = biases_;
    for (const int clue : clues) add(hidden, inputs_[clue]);
    for (float& unit : hidden) unit = std::max(unit, 0.0F);
    float sum = output_bias_;
    for (int unit = 0; unit < WallModel::hidden_size; ++unit) sum += hidden[unit] * outputs_[unit];

    const float step = pace * ((example.open ? 1.0F : 0.0F) - chance_of(sum));
    Layer change{};
    for (int unit = 0; unit < WallModel::hidden_size; ++unit) {
      change[unit] = step * outputs_[unit] * static_cast<float>(hidden[unit] > 0);
      outputs_[unit] += step * hidden[unit];
    }
    output_bias_ += step;
    add(biases_, change);
    for (const int clue : clues) add(inputs_[clue], change);
  }

  void shrink(float factor) {
    for (Layer& layer : inputs_) {
      for (float& weight : layer) weight *= factor;
    }
    for (float& weight : outputs_) weight *= factor;
  }

  WallModel rounded() const {
    const auto whole = [](float weight) { return static_cast<short>(std::lround(weight * WallModel::scale)); };
    WallModel model{.output_bias = whole(output_bias_)};
    for (int clue = 0; clue < Clues::value_count; ++clue)
      std::ranges::transform(inputs_[clue], model.inputs[clue].begin(), whole);
    std::ranges::transform(biases_, model.biases.begin(), whole);
    std::ranges::transform(outputs_, model.outputs.begin(), whole);
    return model;
  }

 private:
  using Layer = std::array<float, WallModel::hidden_size>;

  static void add(Layer& sum, Layer more) {
#pragma GCC unroll 8
    for (int unit = 0; unit < WallModel::hidden_size; ++unit) sum[unit] += more[unit];
  }

  std::vector<Layer> inputs_;
  Layer biases_{};
  Layer outputs_{};
  float output_bias_ = 0;
};

}  // namespace

WallModel fit_wall_model(const Collection& collection, std::uint64_t seed) {
  Random random(seed);
  std::vector<Example> examples;
  for (const Specimen& specimen : collection) {
    for (int view = 0; view < view_count; ++view) {
      const Maze maze = view_of(specimen.maze, view);
      for (int count = 0; count < walks_of_a_view; ++count) walk(maze, random, examples);
    }
  }
  random.shuffle(examples);

  Network network(random);
  const std::size_t steps = passes * examples.size();
  for (std::size_t step = 0; step < steps; ++step) {
    const float pace = first_pace * static_cast<float>(steps - step) / static_cast<float>(steps);
    network.learn(examples[step % examples.size()], pace);
    if (step % examples_between_decays == 0) network.shrink(1 - examples_between_decays * pace * weight_decay);
  }
  return network.rounded();
}

std::string source_of(const WallModel& model) {
  std::string source;
  const auto add = [&](const WallModel::Layer& layer) { source += fmt::format("{},\n", fmt::join(layer, ",")); };
  std::ranges::for_each(model.inputs, add);
  add(model.biases);
  add(model.outputs);
  return source + fmt::format("{}\n", model.output_bias);
}

}  // namespace arena::micromouse::workshop
