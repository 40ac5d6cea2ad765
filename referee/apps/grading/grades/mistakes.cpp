#include "referee/apps/grading/grades/mistakes.hpp"

#include <algorithm>
#include <cmath>

namespace arena::referee::grading {
namespace {

constexpr std::size_t examples_kept = 3;

struct Loss {
  Verdict verdict = Verdict::failed;
  std::string metric;
  double amount = 0;
};

std::vector<Loss> losses_by_metric(const Rule& rule, const Outcome& outcome) {
  std::vector<Loss> losses;
  double sum = 0;
  for (const auto& [metric, points] : rule.metrics) {
    const double amount = points * (1 - outcome.metric(metric).value_or(0));
    if (amount > 0) losses.push_back({Verdict::failed, metric, amount});
    sum += amount;
  }
  if (is_fault(outcome.verdict)) return {{outcome.verdict, "", sum}};
  return losses;
}

/// Where a game has several metrics that each pass or fail, those that failed say more than the verdict does.
std::vector<Loss> losses_by_check(const Outcome& outcome, double amount) {
  const auto is_check = [](const Metric& metric) { return metric.value == 0 || metric.value == 1; };
  std::vector<Loss> losses;
  if (outcome.verdict == Verdict::failed && outcome.metrics.size() > 1 &&
      std::ranges::all_of(outcome.metrics, is_check)) {
    for (const Metric& metric : outcome.metrics) {
      if (metric.value == 0) losses.push_back({Verdict::failed, metric.name});
    }
  }
  if (losses.empty()) losses.push_back({outcome.verdict});
  for (Loss& loss : losses) loss.amount = amount / static_cast<double>(losses.size());
  return losses;
}

std::vector<Loss> losses_in(const Part& part, const Outcome& outcome, std::optional<double> reference) {
  if (part.rule.kind == Rule::Kind::metrics) return losses_by_metric(part.rule, outcome);
  double amount = outcome.verdict == Verdict::solved ? 0 : 1;
  if (goes_by_mean(part.rule)) {
    const double aim = reference.value_or(mean_for_all_points(part.rule));
    amount = is_better(*part.game, aim, outcome.score) ? std::abs(aim - outcome.score) : 0;
  }
  // A crash is worth knowing of even where the reference did no better.
  if (amount == 0 && !is_fault(outcome.verdict)) return {};
  // An author's metrics may be counts that merely happen to be 0 or 1.
  if (part.game->info().outside || part.plan.seats > 1) return {{outcome.verdict, "", amount}};
  return losses_by_check(outcome, amount);
}

Mistake& kind_of(const Loss& loss, std::vector<Mistake>& mistakes) {
  for (Mistake& mistake : mistakes) {
    if (mistake.verdict == loss.verdict && mistake.metric == loss.metric) return mistake;
  }
  return mistakes.emplace_back(loss.verdict, loss.metric);
}

void keep_if_good(Example example, std::vector<Example>& examples) {
  const auto place = std::ranges::upper_bound(examples, example.merit, std::greater(), &Example::merit);
  examples.insert(place, std::move(example));
  if (examples.size() > examples_kept) examples.pop_back();
}

}  // namespace

std::string Mistake::label() const {
  if (is_weak_score()) return "weak score";
  return metric.empty() ? verdict_text(verdict) : "wrong " + metric;
}

std::string verdict_text(Verdict verdict) {
  std::string text(name_of(verdict));
  std::ranges::replace(text, '_', ' ');
  return text;
}

double mean_for_all_points(const Rule& rule) {
  return rule.thresholds.empty() ? rule.full_at : rule.thresholds.back().mean;
}

void note_mistakes(std::vector<Mistake>& mistakes, const Part& part, const Slot& slot, const Outcome& outcome,
                   std::optional<double> reference) {
  const std::vector<Loss> losses = losses_in(part, outcome, reference);
  for (const Loss& loss : losses) {
    Mistake& mistake = kind_of(loss, mistakes);
    ++mistake.episodes;
    mistake.loss += loss.amount;
    if (part.hidden) continue;
    const std::pair merit(loss.amount, -static_cast<int>(losses.size()));
    keep_if_good({slot, outcome.verdict, outcome.score, reference, outcome.detail, merit}, mistake.examples);
  }
}

void share_out(double lost, std::vector<Mistake>& mistakes) {
  std::ranges::stable_sort(mistakes, std::greater(), &Mistake::loss);
  double whole = 0;
  for (const Mistake& mistake : mistakes) whole += mistake.loss;
  if (whole == 0 || lost <= 0) return;
  // The running sum is rounded, and not each share, so that the shares add up.
  double so_far = 0, given = 0;
  for (Mistake& mistake : mistakes) {
    so_far += mistake.loss;
    mistake.points = rounded(rounded(lost * so_far / whole) - given);
    given += mistake.points;
  }
}

}  // namespace arena::referee::grading
