#include "referee/apps/grading/grades/points.hpp"

#include <fmt/core.h>

#include "arena/core/text.hpp"

namespace arena::referee::grading {
namespace {

Earned per_metric(const Rule& rule, const Tally& tally) {
  Earned earned;
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < rule.metrics.size(); ++i) {
    const auto& [metric, points] = rule.metrics[i];
    const double share = tally.per_episode(tally.metric_sums[i]);
    earned.points += points * share;
    lines.push_back(fmt::format("{}: {} of {}, for {} of {} points", metric, points_text(tally.metric_sums[i]),
                                tally.played, points_text(points * share), points_text(points)));
  }
  earned.reason = join(lines, "\n");
  return earned;
}

const char* mean_called(const Part& part) { return part.plan.seats > 1 ? "win rate" : "mean score"; }

Earned by_thresholds(const Part& part, double mean) {
  Earned earned{0, fmt::format("{} {}", mean_called(part), score_text(mean))};
  for (const Rule::Threshold& threshold : part.rule.thresholds) {
    if (is_better(*part.game, threshold.mean, mean)) {
      earned.reason +=
          fmt::format("; {} would earn {} points", score_text(threshold.mean), points_text(threshold.points));
      break;
    }
    earned.points = threshold.points;
  }
  return earned;
}

Earned on_scale(const Part& part, double mean, double zero_at, double full_at) {
  double share = 1;
  if (is_better(*part.game, full_at, mean))
    share = is_better(*part.game, mean, zero_at) ? (mean - zero_at) / (full_at - zero_at) : 0;
  return {part.points * share, fmt::format("{} {}, on a scale from {} for no points to {} for all", mean_called(part),
                                           score_text(mean), score_text(zero_at), score_text(full_at))};
}

Earned over_played(const Part& part, const Tally& tally) {
  const Rule& rule = part.rule;
  switch (rule.kind) {
    case Rule::Kind::solved:
      return {part.points * tally.per_episode(tally.solved()),
              fmt::format("solved {} of {}", tally.solved(), tally.played)};
    case Rule::Kind::metrics:
      return per_metric(rule, tally);
    case Rule::Kind::thresholds:
      return by_thresholds(part, tally.mean());
    case Rule::Kind::linear:
      return on_scale(part, tally.mean(), rule.zero_at, rule.full_at);
    case Rule::Kind::between:
      return on_scale(part, tally.mean(), tally.per_episode(tally.weaker_sum), tally.per_episode(tally.stronger_sum));
  }
  return {};
}

std::string place_in_words(const std::optional<Standing>& row) {
  if (!row || !row->rating) return "it had nobody to play in the class's tournament";
  return fmt::format("place {} in the class's tournament, with a rating of {:.0f}: won {}, drew {}, lost {}", row->rank,
                     row->rating->elo, row->wins, row->draws, row->losses);
}

/// It goes by the rounded figures, which a student can then check.
void count_above(double baseline, double most, Earned& earned) {
  const double points = rounded(earned.points);
  if (baseline == 0 || points >= rounded(most)) return;
  earned.points = points > baseline ? most * (points - baseline) / (most - baseline) : 0;
  earned.reason += fmt::format("\nThat makes {} points. Only those above the baseline of {} count", points_text(points),
                               points_text(baseline));
  if (earned.points == 0) {
    earned.reason += ", so this part earns none.";
    return;
  }
  earned.reason += fmt::format(": {0} × ({1} − {2}) / ({0} − {2}) = {3}.", points_text(most), points_text(points),
                               points_text(baseline), points_text(earned.points));
}

}  // namespace

Earned apply_rule(const Part& part, const Tally& tally, std::size_t instances) {
  if (part.is_class_tournament()) return {0, place_in_words(tally.standing)};
  if (tally.played == 0) return {0, "the time ran out before this part was played"};
  Earned earned = over_played(part, tally);
  count_above(tally.baseline, part.points, earned);
  for (const auto& [rival, scores] : tally.by_rival) {
    earned.reason +=
        fmt::format("\nagainst {}: a win rate of {} in {} matches", rival, score_text(scores.mean()), scores.size());
  }
  if (tally.played < instances) {
    earned.points *= static_cast<double>(tally.played) / static_cast<double>(instances);
    earned.reason += fmt::format("\nthe time ran out after {} of {} instances, and the others earn nothing",
                                 tally.played, instances);
  }
  earned.points = rounded(earned.points);
  return earned;
}

}  // namespace arena::referee::grading
