#include "plugins/minesweeper/strategy/model.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace arena::strategy {
namespace {

/// More than the model has seen are scaled down to look like so many.
constexpr float most_cells = 96;
constexpr float most_zones = 8;

float share_among(std::size_t count, float most) { return most / std::max(most, static_cast<float>(count)); }

}  // namespace

void sum_neighbours(const Outlook& outlook, std::span<const Row> rows, std::vector<Row>& sums) {
  constexpr float share = 0.3F;
  sums.clear();
  for (const Outlook::Links& links : outlook.links) {
    Row sum{};
    for (const int neighbour : links.neighbours) sum += rows[neighbour];
    sums.push_back(sum * share);
  }
}

double Activity::prospects(const Model& model, const Outlook& outlook) {
  see(model, outlook);
  for (int round = 0; round < Model::rounds; ++round) relate(model, outlook, round);
  pool(model, outlook);
  return conclude(model);
}

void Activity::see(const Model& model, const Outlook& outlook) {
  backgrounds.assign(outlook.zones.size(), model.seeing_bias);
  add_product(backgrounds, Matrix::of(outlook.zones.data()), model.seeing_zone);
  cells[0].clear();
  for (const Outlook::Links& links : outlook.links) cells[0].push_back(backgrounds[links.zone]);
  add_product(cells[0], Matrix::of(outlook.cells.data()), model.seeing_cell, Then::rectify);
}

void Activity::relate(const Model& model, const Outlook& outlook, int round) {
  const Model::Relating& weights = model.relating[round];
  sum_neighbours(outlook, cells[round], around[round]);
  cells[round + 1].assign(outlook.cells.size(), weights.bias);
  add_product(cells[round + 1], Matrix::of(cells[round].data()), weights.cell);
  add_product(cells[round + 1], Matrix::of(around[round].data()), weights.neighbours, Then::rectify);
}

void Activity::pool(const Model& model, const Outlook& outlook) {
  const std::size_t zones = outlook.zones.size();
  sums.assign(zones, {});
  maxima.assign(zones, {});
  for (std::size_t cell = 0; cell < outlook.cells.size(); ++cell) {
    sums[outlook.links[cell].zone] += cells.back()[cell];
    maxima[outlook.links[cell].zone].raise_to(cells.back()[cell]);
  }
  cell_share = 0.1F * share_among(outlook.cells.size(), most_cells);
  for (Row& sum : sums) sum = sum * cell_share;
  pooled.assign(zones, model.pooling_bias);
  add_product(pooled, Matrix::of(outlook.zones.data()), model.pooling_zone);
  add_product(pooled, Matrix::of(sums.data()), model.pooling_sums);
  add_product(pooled, Matrix::of(maxima.data()), model.pooling_maxima, Then::rectify);
}

double Activity::conclude(const Model& model) {
  total = {};
  zone_share = share_among(pooled.size(), most_zones);
  for (const Row& zone : pooled) total += zone * zone_share;
  concluded = model.concluding_bias;
  add_product({&concluded, 1}, Matrix::of(&total), model.concluding, Then::rectify);
  float odds = 0;
  for (int unit = 0; unit < Row::width; ++unit) odds += (total[unit] + concluded[unit]) * model.output[unit];
  return 1 / (1 + std::exp(-static_cast<double>(odds)));
}

const Model& trained_model() {
  static constexpr auto model = std::bit_cast<Model>(FlatModel{
#include "plugins/minesweeper/strategy/weights.inc"
  });
  return model;
}

}  // namespace arena::strategy
