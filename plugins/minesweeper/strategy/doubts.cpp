#include "plugins/minesweeper/strategy/doubts.hpp"

#include <algorithm>
#include <array>

namespace arena::strategy {
namespace {

/// Keeps a product of eight risks within the range of a float.
constexpr double least_doubt = 1e-4;

float kept_in_doubt(double risk) { return static_cast<float>(std::clamp(risk, least_doubt, 1 - least_doubt)); }

}  // namespace

void Doubts::assign(const counting::Counter& counter, const Frontier& frontier) {
  const double free_risk = counter.groups().free_cells() == 0 ? 1 : counter.free_probability();
  free_risk_ = is_certain(free_risk) ? static_cast<float>(free_risk) : kept_in_doubt(free_risk);
  weigh_spots(counter, frontier.places());
  find_ties(frontier);
  find_zones(frontier);
}

void Doubts::weigh_spots(const counting::Counter& counter, std::span<const Frontier::Place> places) {
  spots_.resize(places.size());
  for (int place = 0; place < std::ssize(places); ++place) {
    const double risk = counter.probability(places[place].cell);
    spots_[place] = {.own = is_certain(risk) ? Risks() : Risks::of_one(kept_in_doubt(risk)), .safe = risk == 0};
  }
  std::array<Risks, 9> so_many_free;
  for (int count = 1; count <= 8 && free_in_doubt(); ++count) {
    so_many_free[count] = so_many_free[count - 1];
    so_many_free[count].add(Risks::of_one(free_risk_));
  }

  shown_.clear();
  for (int place = 0; place < std::ssize(places); ++place) {
    Spot& spot = spots_[place];
    if (!spot.safe && !spot.doubtful()) continue;
    Risks around;
    int safe_neighbours = free_risk_ == 0 ? places[place].free_neighbours : 0;
    for (const int other : places[place].neighbours) {
      around.add(spots_[other].own);
      safe_neighbours += spots_[other].safe ? 1 : 0;
    }
    spot.frontier_variance = around.variance;
    around.add(so_many_free[places[place].free_neighbours]);
    spot.around = around;
    spot.safe_neighbours = safe_neighbours;
    if (spot.safe && around.count == 0) continue;
    spot.shown_as = static_cast<int>(shown_.size());
    shown_.push_back(place);
  }
}

void Doubts::find_ties(const Frontier& frontier) {
  joined_.reset(spots_.size() + frontier.areas().size());
  clues_.resize(frontier.clues().size());
  for (std::size_t index = 0; index < clues_.size(); ++index) {
    Clue& clue = clues_[index] = {};
    float mines = 0;
    for (const int place : frontier.clues()[index]) {
      clue.places.add_if(spots_[place].doubtful(), place);
      clue.bits |= spots_[place].doubtful() ? frontier.places()[place].bit : 0;
      mines += spots_[place].own.mines;
    }
    clue.need = rounded(mines);
    joined_.join_all(clue.places);
  }
  ties_.assign(spots_.size(), {});
  for (const int place : shown_) {
    Spot& spot = spots_[place];
    spot.tie = joined_.leader_of(place);
    if (spot.safe) continue;
    Tie& tie = ties_[spot.tie];
    tie.cells += 1;
    tie.mines += spot.own.mines;
    tie.free_neighbours += free_in_doubt() ? frontier.places()[place].free_neighbours : 0;
    tie.safe_neighbours += spot.safe_neighbours;
    tie.least_risk = std::min(tie.least_risk, spot.own.mines);
  }
}

void Doubts::find_zones(const Frontier& frontier) {
  const std::span places = frontier.places();
  const std::span areas = free_in_doubt() ? frontier.areas() : frontier.areas().first(0);
  const int first_area = static_cast<int>(places.size());
  for (const int place : shown_) {
    for (const int other : places[place].neighbours) {
      if (spots_[other].doubtful() && spots_[other].tie != spots_[place].tie) joined_.join(place, other);
    }
    if (areas.empty()) continue;
    for (const int area : places[place].areas) joined_.join(place, first_area + area);
  }

  zones_.clear();
  zone_of_.assign(places.size() + areas.size(), -1);
  for (const int place : shown_) {
    const Spot& spot = spots_[place];
    Zone& zone = zone_for(place);
    zone.doubtful_cells += spot.own.count;
    zone.frontier_mines += spot.own.mines;
    zone.least_risk = std::min(zone.least_risk, spot.safe ? 1 : spot.own.mines);
  }
  for (int area = 0; area < std::ssize(areas); ++area) {
    Zone& zone = zone_for(first_area + area);
    zone.free.add(areas[area]);
    zone.least_risk = std::min(zone.least_risk, free_risk_);
  }
}

Doubts::Zone& Doubts::zone_for(int member) {
  int& zone = zone_of_[joined_.leader_of(member)];
  if (zone < 0) {
    zone = static_cast<int>(zones_.size());
    zones_.emplace_back();
  }
  zone_of_[member] = zone;
  return zones_[zone];
}

}  // namespace arena::strategy
