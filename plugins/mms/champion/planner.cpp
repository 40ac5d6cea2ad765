#include "planner.hpp"

#include <algorithm>

#include "../../micromouse/champion/wall_model.hpp"

namespace arena::mms::champion {
namespace {

/// By the scoring rule, the best run counts ten times as much as the sum of everything.
constexpr int best_run_weight = 10;
/// No score is worse, so a dearer race gains nothing.
constexpr int worst_score = 2000 * unit_cost;
/// In a larger maze the allowance would be gone long before the centre.
constexpr int most_cells_to_explore = 64 * 64;

}  // namespace

Planner::Planner(Chart& chart, const sdk::Params& params)
    : chart_(chart),
      tuning_(params),
      work_left_(chart.cells().size() > most_cells_to_explore ? -1 : static_cast<std::int64_t>(1e6 * tuning_.work)) {
  tuning_.allow_only_constants_and({});
  const auto [up, right, down, left] = chart.headings();
  // An edge belongs to the cell north or east of it, so a run can end there.
  for (const Spot goal : chart.goals()) centre_.insert(centre_.end(), {{goal}, {goal + down}, {goal + left}});
}

void Planner::reconsider() {
  if (!committed_) way_.clear();
}

std::optional<Manoeuvre> Planner::drive(Pose pose, int best_run) {
  if (way_.size() < 2 && !committed_) {
    way_ = choose_way(pose, best_run);
    std::ranges::reverse(way_);
  }
  if (way_.size() < 2) return std::nullopt;
  way_.pop_back();
  if (way_.back().spot == pose.spot) return turn_between(pose.heading, way_.back().heading);

  const auto turn = std::find_if(way_.rbegin(), way_.rend(), [&](Pose next) { return next.heading != pose.heading; });
  const int straight = std::min(static_cast<int>(turn - way_.rbegin()), sight_from(chart_, pose).half_steps);
  const int half_steps = committed_ ? straight : half_steps_before_a_look(pose, straight);
  way_.resize(way_.size() + 1 - half_steps);
  return Manoeuvre{.half_steps = half_steps};
}

Course Planner::find(std::optional<float> caution, Spot from, std::optional<int> heading,
                     const std::vector<Target>& targets) {
  Course course(chart_, caution, from, heading, targets);
  work_left_ -= course.work();
  return course;
}

std::vector<Pose> Planner::choose_way(Pose pose, int best_run) {
  chart_.guess_unseen_edges(micromouse::champion::shipped_wall_model());
  const Course known = find(std::nullopt, chart_.start(), std::nullopt, centre_);
  knows_route_ = known.cost() != no_way;
  if (!knows_route_) return find(tuning_.approach_caution, pose.spot, pose.heading, centre_).poses();
  if (!is_spent()) {
    const Course hoped = find(tuning_.hope_caution, chart_.start(), std::nullopt, centre_);
    if (hoped.cost() < known.cost()) {
      return find(tuning_.travel_caution, pose.spot, pose.heading, unseen_edges_of(hoped)).poses();
    }
  }
  return way_to_race(pose, known, best_run);
}

/// Home, and once the way there is certain, on along the race. Nothing if the race would not pay.
std::vector<Pose> Planner::way_to_race(Pose pose, const Course& race, int best_run) {
  const std::optional<float> caution = is_spent() ? std::nullopt : std::optional(tuning_.travel_caution);
  const Course home = find(caution, pose.spot, pose.heading, {{chart_.start()}});
  const int to_beat = best_run == no_way ? no_way : std::min(best_run, worst_score);
  if (to_beat <= race.cost() + (home.cost() + race.cost()) / best_run_weight) return {};
  std::vector<Pose> way = home.poses();
  if (std::ranges::any_of(way, [&](Pose next) { return chart_.is_unseen(next.spot); })) return way;

  committed_ = true;
  while (const int eighths = turn_between(way.back().heading, race.poses().front().heading).eighths) {
    way.push_back(way.back().turned(eighths));
  }
  way.insert(way.end(), race.poses().begin() + 1, race.poses().end());
  return way;
}

std::vector<Target> Planner::unseen_edges_of(const Course& run) const {
  std::vector<Target> edges;
  float poses_left = static_cast<float>(run.poses().size());
  for (const Pose pose : run.poses()) {
    const int delay = static_cast<int>(unit_cost * tuning_.outward * --poses_left);
    if (chart_.is_unseen(pose.spot)) edges.push_back({pose.spot, delay});
  }
  return edges;
}

/// Looks are free, but only a mouse that stands can look, and two short moves may cost more than one long one.
int Planner::half_steps_before_a_look(Pose pose, int most) const {
  const int half_step = half_steps_of(chart_)[pose.heading];
  for (int taken = 1; taken < most; ++taken) {
    int views = 0;
    for (int heading = 0; heading < heading_count; ++heading) {
      const bool is_aside = (heading - pose.heading) % (heading_count / 2) != 0;
      if (is_aside && sight_from(chart_, {pose.spot + taken * half_step, heading}).ends_unseen) ++views;
    }
    const int extra = cost_of_move(taken) + cost_of_move(most - taken) - cost_of_move(most);
    if (static_cast<float>(extra) < static_cast<float>(unit_cost * views) * tuning_.glance_price) return taken;
  }
  return most;
}

}  // namespace arena::mms::champion
