#include "arena/minesweeper/counting/counter.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace arena::counting {
namespace {

/// Rounding must not turn a near certainty into a certainty.
template <class Split>
double mined_share(const Split& split) {
  if (split.mined == 0) return 0;
  if (split.clear == 0) return 1;
  return std::clamp(static_cast<double>(split.mined / (split.mined + split.clear)), std::numeric_limits<double>::min(),
                    1 - std::numeric_limits<double>::epsilon());
}

}  // namespace

Status Counter::count(const Problem& problem, Budget& budget) {
  const Status status = prepare(problem, false, budget);
  return status == Status::counted ? finish(budget) : status;
}

Status Counter::probe(const Problem& problem, Budget& budget) { return prepare(problem, true, budget); }

Status Counter::count_if(int mines, Budget& budget) {
  return diagram_.choose(mines) ? finish(budget) : Status::inconsistent;
}

Status Counter::prepare(const Problem& problem, bool probe, Budget& budget) {
  const Status status = diagram_.build(problem, probe, budget);
  return status == Status::counted && !tally_.count_ways(diagram_, budget) ? Status::too_hard : status;
}

Status Counter::finish(Budget& budget) {
  const Status status = finish_with(tally_, budget);
  if (status != Status::too_hard || !wide_tally_.count_ways(diagram_, budget)) return status;
  return finish_with(wide_tally_, budget);
}

/// Also gives `Status::too_hard` when `Real` lacks the range.
template <class Real>
Status Counter::finish_with(Tally<Real>& tally, Budget& budget) {
  if (!budget.spend(4 * diagram_.products()) || !tally.join_components(diagram_, budget)) return Status::too_hard;
  tally.count_layouts(diagram_, 1);
  if (!std::isnormal(tally.last_free_layouts()) || !std::isfinite(tally.layouts())) return Status::too_hard;
  if (tally.layouts() == 0) return Status::inconsistent;

  tally.split_groups(diagram_);
  probabilities_.resize(groups().count() + 1);
  for (int group = Groups::none; group < groups().count(); ++group) {
    const auto& split = group == Groups::none ? tally.free_split() : tally.split(group);
    if (!std::isfinite(split.mined + split.clear)) return Status::too_hard;
    probabilities_[group + 1] = mined_share(split);
  }
  const int free_cells = groups().free_cells();
  const double log_scale = diagram_.mines() ? log_binomial(free_cells, tally.left_for_free_cells(diagram_).fewest)
                                            : free_cells * std::numbers::ln2;
  log_layouts_ = static_cast<double>(std::log(tally.layouts())) + log_scale;
  return Status::counted;
}

double Counter::log_binomial(int cells, int mines) {
  constexpr int remembered = 1024;
  const auto log_factorial = [&](int n) {
    if (n >= remembered) return std::lgamma(n + 1.0);
    log_factorials_.resize(remembered, -1);
    if (log_factorials_[n] < 0) log_factorials_[n] = std::lgamma(n + 1.0);
    return log_factorials_[n];
  };
  return log_factorial(cells) - log_factorial(mines) - log_factorial(cells - mines);
}

}  // namespace arena::counting
