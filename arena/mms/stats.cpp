#include "arena/mms/stats.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace arena::games::mms {
namespace {

constexpr double reset_penalty = 15;
constexpr Tally unset = {-1, -1, -1};

double distance_of(std::int64_t half_steps, DistanceUnit unit) {
  return static_cast<double>(half_steps) / (unit == DistanceUnit::cell ? 2 : 1);
}

void add_to(Tally& tally, const Tally& more) {
  tally.distance += more.distance;
  tally.effective_distance += more.effective_distance;
  tally.turns += more.turns;
}

std::optional<double> part_named(const Tally& tally, std::string_view name) {
  // Programs read it as an integer, as mms gives it, even after half a cell.
  if (name == "distance") return std::floor(tally.distance);
  if (name == "effective-distance") return tally.effective_distance;
  if (name == "turns") return tally.turns;
  return std::nullopt;
}

}  // namespace

double effective_distance(std::int64_t half_steps, DistanceUnit unit) {
  const double distance = distance_of(half_steps, unit);
  return std::min(distance, distance / 2 + 1);
}

void Stats::start_run() {
  running_ = true;
  current_ = {};
  add({.effective_distance = std::exchange(penalty_, 0)});
}

void Stats::add_move(std::int64_t half_steps) {
  add({.distance = distance_of(half_steps, unit_), .effective_distance = effective_distance(half_steps, unit_)});
}

void Stats::add_turn() { add({.turns = 1}); }

void Stats::add(const Tally& more) {
  add_to(total_, more);
  if (running_) add_to(current_, more);
}

void Stats::finish_run() {
  if (!std::exchange(running_, false)) return;
  ++finished_runs_;
  if (!best_ || current_.cost() < best_->cost()) best_ = current_;
}

void Stats::reset() {
  give_up_run();
  penalty_ = reset_penalty;
}

double Stats::score() const {
  return best_ ? std::min(worst_score, (10 * best_->cost() + total_.cost()) / 10) : worst_score;
}

std::optional<double> Stats::named(std::string_view name) const {
  if (name == "score") return score();
  using Family = std::pair<std::string_view, Tally>;
  for (const auto& [prefix, tally] :
       {Family{"total-", total_}, Family{"current-run-", current_}, Family{"best-run-", best_.value_or(unset)}}) {
    if (name.starts_with(prefix)) return part_named(tally, name.substr(prefix.size()));
  }
  return std::nullopt;
}

}  // namespace arena::games::mms
