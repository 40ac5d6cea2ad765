#pragma once

#include <span>
#include <vector>

#include "tests/minesweeper_agents/training/self_play.hpp"

namespace arena::strategy {

/// The slope, for each weight of a model, of the cross-entropy of some samples.
class Gradient {
 public:
  /// Starts from no samples. The model must outlive it, and stay as it is.
  explicit Gradient(const Model& model);

  void add(const Outlook& outlook, float target);
  const Model& slopes() const { return slopes_; }

 private:
  // Each takes the blame for a layer's output, adds the slopes of its weights, and leaves the blame for its input.
  void blame_conclusion(float error);
  void blame_pooling(const Outlook& outlook);
  void blame_relating(const Outlook& outlook, int round);
  void blame_seeing(const Outlook& outlook);

  const Model& model_;
  Model backwards_;  ///< The square layers, transposed.
  Model slopes_{};
  Activity activity_;
  std::vector<Row> zone_blames_;
  std::vector<Row> cell_blames_;
  std::vector<Row> earlier_blames_;
  std::vector<Row> sum_blames_;
  std::vector<Row> maximum_blames_;
};

/// Kingma and Ba's method of descent.
class Adam {
 public:
  void step(Model& model, const Model& slopes, float rate);

 private:
  FlatModel means_{};
  FlatModel squares_{};
};

}  // namespace arena::strategy
