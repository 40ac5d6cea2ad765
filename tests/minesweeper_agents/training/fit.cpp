#include "tests/minesweeper_agents/training/fit.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace arena::strategy {
namespace {

using Square = Model::Weights<Row>;

Square transposed(const Square& square) {
  Square result;
  for (int row = 0; row < Row::width; ++row) {
    for (int column = 0; column < Row::width; ++column) result[column][row] = square[row][column];
  }
  return result;
}

/// A unit that was cut off at zero is not to blame.
Row where_active(const Row& blame, const Row& values) {
  Row result = blame;
  for (int unit = 0; unit < Row::width; ++unit) result[unit] = values[unit] > 0 ? result[unit] : 0;
  return result;
}

Row where_equal(const Row& blame, const Row& values, const Row& others) {
  Row result = blame;
  for (int unit = 0; unit < Row::width; ++unit) result[unit] = values[unit] == others[unit] ? result[unit] : 0;
  return result;
}

/// From the outputs of a square layer to its inputs.
void pass_back(std::span<const Row> blames, const Square& backwards, std::vector<Row>& input_blames) {
  input_blames.assign(blames.size(), {});
  add_product(input_blames, Matrix::of(blames.data()), backwards);
}

template <class Input>
void add_slopes(Model::Weights<Input>& slopes, const Input* inputs, std::span<const Row> blames) {
  add_product(slopes, Matrix::of(inputs).transposed(), blames);
}

}  // namespace

Gradient::Gradient(const Model& model)
    : model_(model),
      backwards_{.pooling_sums = transposed(model.pooling_sums),
                 .pooling_maxima = transposed(model.pooling_maxima),
                 .concluding = transposed(model.concluding)} {
  for (int round = 0; round < Model::rounds; ++round) {
    backwards_.relating[round].cell = transposed(model.relating[round].cell);
    backwards_.relating[round].neighbours = transposed(model.relating[round].neighbours);
  }
}

void Gradient::add(const Outlook& outlook, float target) {
  blame_conclusion(static_cast<float>(activity_.prospects(model_, outlook)) - target);
  blame_pooling(outlook);
  for (int round = Model::rounds - 1; round >= 0; --round) blame_relating(outlook, round);
  blame_seeing(outlook);
}

void Gradient::blame_conclusion(float error) {
  slopes_.output += activity_.total * error;
  slopes_.output += activity_.concluded * error;
  const Row blame = where_active(model_.output * error, activity_.concluded);
  slopes_.concluding_bias += blame;
  add_slopes(slopes_.concluding, &activity_.total, {&blame, 1});

  Row total_blame = model_.output * error;
  add_product({&total_blame, 1}, Matrix::of(&blame), backwards_.concluding);
  zone_blames_.clear();
  for (const Row& zone : activity_.pooled)
    zone_blames_.push_back(where_active(total_blame * activity_.zone_share, zone));
}

void Gradient::blame_pooling(const Outlook& outlook) {
  for (const Row& blame : zone_blames_) slopes_.pooling_bias += blame;
  add_slopes(slopes_.pooling_zone, outlook.zones.data(), zone_blames_);
  add_slopes(slopes_.pooling_sums, activity_.sums.data(), zone_blames_);
  add_slopes(slopes_.pooling_maxima, activity_.maxima.data(), zone_blames_);

  pass_back(zone_blames_, backwards_.pooling_sums, sum_blames_);
  pass_back(zone_blames_, backwards_.pooling_maxima, maximum_blames_);
  cell_blames_.clear();
  for (std::size_t cell = 0; cell < outlook.cells.size(); ++cell) {
    const int zone = outlook.links[cell].zone;
    const Row& values = activity_.cells.back()[cell];
    // Of cells that tie for a maximum, the first takes the blame.
    Row blame = where_equal(maximum_blames_[zone], values, activity_.maxima[zone]);
    maximum_blames_[zone] += blame * -1;
    blame += sum_blames_[zone] * activity_.cell_share;
    cell_blames_.push_back(where_active(blame, values));
  }
}

void Gradient::blame_relating(const Outlook& outlook, int round) {
  Model::Relating& slopes = slopes_.relating[round];
  for (const Row& blame : cell_blames_) slopes.bias += blame;
  add_slopes(slopes.cell, activity_.cells[round].data(), cell_blames_);
  add_slopes(slopes.neighbours, activity_.around[round].data(), cell_blames_);

  // A cell is a neighbour of its neighbours, so blame goes back the way that values came.
  pass_back(cell_blames_, backwards_.relating[round].neighbours, sum_blames_);
  sum_neighbours(outlook, sum_blames_, earlier_blames_);
  add_product(earlier_blames_, Matrix::of(cell_blames_.data()), backwards_.relating[round].cell);
  std::ranges::transform(earlier_blames_, activity_.cells[round], cell_blames_.begin(), where_active);
}

void Gradient::blame_seeing(const Outlook& outlook) {
  add_slopes(slopes_.seeing_cell, outlook.cells.data(), cell_blames_);
  zone_blames_.assign(outlook.zones.size(), {});
  for (std::size_t cell = 0; cell < outlook.cells.size(); ++cell) {
    zone_blames_[outlook.links[cell].zone] += cell_blames_[cell];
  }
  add_slopes(slopes_.seeing_zone, outlook.zones.data(), zone_blames_);
  for (const Row& blame : zone_blames_) slopes_.seeing_bias += blame;
}

void Adam::step(Model& model, const Model& slopes, float rate) {
  auto weights = std::bit_cast<FlatModel>(model);
  const auto flat_slopes = std::bit_cast<FlatModel>(slopes);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    means_[i] += 0.1F * (flat_slopes[i] - means_[i]);
    squares_[i] += 0.005F * (flat_slopes[i] * flat_slopes[i] + 1e-10F - squares_[i]);
    weights[i] -= rate * means_[i] / std::sqrt(squares_[i]);
  }
  model = std::bit_cast<Model>(weights);
}

}  // namespace arena::strategy
