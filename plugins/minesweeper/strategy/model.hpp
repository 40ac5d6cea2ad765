#pragma once

#include <array>
#include <vector>

#include "plugins/minesweeper/strategy/outlook.hpp"
#include "plugins/minesweeper/strategy/rows.hpp"

namespace arena::strategy {

/// The weights of a neural network that judges a position. It *sees* each cell by itself, *relates* it to what it saw
/// in the neighbours, *pools* the cells of each zone by their sums and maxima, and draws a *conclusion* from all zones.
struct Model {
  template <class Input>
  using Weights = std::array<Row, sizeof(Input) / sizeof(float)>;

  struct Relating {
    Row bias;
    Weights<Row> cell;
    Weights<Row> neighbours;
  };
  static constexpr int rounds = 2;

  Row seeing_bias;
  Weights<ZoneFeatures> seeing_zone;
  Weights<CellFeatures> seeing_cell;
  std::array<Relating, rounds> relating;
  Row pooling_bias;
  Weights<ZoneFeatures> pooling_zone;
  Weights<Row> pooling_sums;
  Weights<Row> pooling_maxima;
  Row concluding_bias;
  Weights<Row> concluding;
  Row output;
};

/// All the weights of a model, in order.
using FlatModel = std::array<float, sizeof(Model) / sizeof(float)>;

/// The model fitted by self-play on generated boards.
const Model& trained_model();

/// For each cell, the sum of its neighbours' rows, scaled to about the size of one.
void sum_neighbours(const Outlook& outlook, std::span<const Row> rows, std::vector<Row>& sums);

/// The layers of the network, as the last position left them. Keep one for many positions: it then allocates nothing.
struct Activity {
  // For each cell: before each round of relating and after the last, and what its neighbours add up to.
  std::array<std::vector<Row>, Model::rounds + 1> cells;
  std::array<std::vector<Row>, Model::rounds> around;
  // For each zone.
  std::vector<Row> backgrounds;
  std::vector<Row> sums;
  std::vector<Row> maxima;
  std::vector<Row> pooled;

  Row total;
  Row concluded;
  float cell_share;  ///< What each counts for in `sums`.
  float zone_share;  ///< What each counts for in `total`.

  /// The chance of winning, leaving aside the flips that `CoinFlips` accounts for.
  double prospects(const Model& model, const Outlook& outlook);

 private:
  void see(const Model& model, const Outlook& outlook);
  void relate(const Model& model, const Outlook& outlook, int round);
  void pool(const Model& model, const Outlook& outlook);
  double conclude(const Model& model);
};

}  // namespace arena::strategy
