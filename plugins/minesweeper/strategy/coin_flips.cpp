#include "plugins/minesweeper/strategy/coin_flips.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

// A flip is listed with its two sides alternating, so that each cell holds the opposite of the one before.

namespace arena::strategy {
namespace {

/// Flips that seem less likely than this are not worth a count.
constexpr double negligible = 0.004;

bool contains(std::span<const int> cells, int cell) { return std::ranges::find(cells, cell) != cells.end(); }

/// Whether the cells lie within one 2x2 block.
bool is_block(const Knowledge& knowledge, std::span<const int> cells) {
  const auto [first, last] = std::ranges::minmax(cells);
  if (cells.size() == 2) return last - first == 1 || last - first == knowledge.stride();
  return cells.size() == 4 && last - first == knowledge.stride() + 1 && contains(cells, first + 1) &&
         contains(cells, last - 1);
}

/// Takes out of `links` all that are connected to the last one. Gives the cells on either side of them.
std::array<std::vector<int>, 2> take_chain(std::vector<std::array<int, 2>>& links) {
  std::array<std::vector<int>, 2> sides{{{links.back()[0]}, {}}};
  const auto attach = [&](const std::array<int, 2>& link) {
    for (const int side : {0, 1}) {
      for (const int end : {0, 1}) {
        if (!contains(sides[side], link[end])) continue;
        if (!contains(sides[1 - side], link[1 - end])) sides[1 - side].push_back(link[1 - end]);
        return true;
      }
    }
    return false;
  };
  while (std::erase_if(links, attach) > 0) {
  }
  return sides;
}

}  // namespace

void CoinFlips::weigh(const Knowledge& knowledge, const Odds& odds, std::span<const int> cells,
                      counting::Budget& budget) {
  unavoidable_.reset();
  survival_ = 1;
  relief_.assign(knowledge.size(), 1);
  survivals_.clear();
  flips_of_.assign(knowledge.size(), 0);
  difference_.resize(knowledge.size());
  problem_ = odds.problem();
  const Scene scene{knowledge, odds, cells, budget};
  consider_chains(scene);
  consider_blocks(scene);
}

double CoinFlips::relief(int cell, std::span<const int> opened) const {
  std::uint64_t ended = 0;
  for (const int other : opened) ended |= flips_of_[other];
  double factor = relief_[cell];
  for (ended &= flips_of_[cell]; ended != 0; ended &= ended - 1) factor *= survivals_[std::countr_zero(ended)];
  return factor;
}

/// Two cells side by side, and the two diagonals of a 2x2 block.
void CoinFlips::consider_blocks(const Scene& scene) {
  const Knowledge& knowledge = scene.knowledge;
  const int down = knowledge.stride();
  std::vector<int> corners;
  for (const int cell : scene.cells) corners.insert(corners.end(), {cell, cell - 1, cell - down, cell - down - 1});
  std::erase_if(corners, [&](int cell) { return !knowledge.unknown(cell); });
  std::ranges::sort(corners);
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  for (const int cell : corners) {
    const bool has_right = knowledge.unknown(cell + 1);
    const bool has_below = knowledge.unknown(cell + down);
    if (has_right) consider(scene, std::array{cell, cell + 1});
    if (has_below) consider(scene, std::array{cell, cell + down});
    if (has_right && has_below && knowledge.unknown(cell + down + 1)) {
      consider(scene, std::array{cell, cell + 1, cell + down + 1, cell + down});
    }
  }
}

/// Cells linked by numbers that each have one mine left for two cells.
void CoinFlips::consider_chains(const Scene& scene) {
  std::vector<std::array<int, 2>> links;
  for (int constraint = 0; constraint < problem_.constraints(); ++constraint) {
    const std::span<const int> cells = problem_.cells_of(constraint);
    if (cells.size() == 2) links.push_back({cells[0], cells[1]});
  }
  while (!links.empty() && scene.budget.spend(8 * std::ssize(links))) {
    const auto [heads, tails] = take_chain(links);
    if (heads.size() != tails.size()) continue;
    std::vector<int> flip;
    for (std::size_t i = 0; i < heads.size(); ++i) flip.insert(flip.end(), {heads[i], tails[i]});
    if (!is_block(scene.knowledge, flip)) consider(scene, flip);
  }
}

void CoinFlips::consider(const Scene& scene, std::span<const int> flip) {
  if (unavoidable_ || !find_witnesses(scene.knowledge, flip)) return;
  const Odds& odds = scene.odds;
  double estimate = 2 * std::min(odds.risk(flip[0]), odds.risk(flip[1]));
  for (const int witness : witnesses_) estimate *= odds.risk(witness);
  if (estimate < negligible) return;
  const double chance = count_chance(scene, flip);
  if (chance == 0) return;

  survival_ *= 1 - chance / 2;
  for (const int cell : scene.cells) {
    const double lost = contains(flip, cell) ? 0 : chance / 2 * (1 - counter_.probability(cell)) / odds.safety(cell);
    relief_[cell] *= (1 - lost) / (1 - chance / 2);
  }
  if (chance > 1 - 1e-9) unavoidable_ = flip.front();
  if (survivals_.size() == 64) return;
  for (const int cell : flip) flips_of_[cell] |= std::uint64_t{1} << survivals_.size();
  for (const int cell : witnesses_) flips_of_[cell] |= std::uint64_t{1} << survivals_.size();
  survivals_.push_back(1 - chance / 2);
}

/// False if a number already tells the two sides apart.
bool CoinFlips::find_witnesses(const Knowledge& knowledge, std::span<const int> flip) {
  int sign = 1;
  for (const int cell : flip) {
    for (const int step : knowledge.steps()) difference_[cell + step] += sign;
    sign = -sign;
  }
  for (const int cell : flip) difference_[cell] = 0;
  witnesses_.clear();
  bool possible = true;
  for (const int cell : flip) {
    for (const int step : knowledge.steps()) {
      if (std::exchange(difference_[cell + step], 0) == 0) continue;
      if (knowledge.unknown(cell + step)) witnesses_.push_back(cell + step);
      possible &= knowledge.state(cell + step) != Knowledge::State::open;
    }
  }
  return possible;
}

/// Leaves in `counter_` the odds given the flip.
double CoinFlips::count_chance(const Scene& scene, std::span<const int> flip) {
  for (std::size_t i = 1; i < flip.size(); ++i) problem_.require(flip.subspan(i - 1, 2), 1);
  problem_.require(witnesses_, static_cast<int>(witnesses_.size()));
  const counting::Status status = counter_.count(problem_, scene.budget);
  problem_.truncate(scene.odds.problem().constraints());
  return status == counting::Status::counted ? std::exp(counter_.log_layouts() - scene.odds.log_layouts()) : 0;
}

}  // namespace arena::strategy
