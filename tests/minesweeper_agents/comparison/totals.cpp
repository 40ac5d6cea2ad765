#include "tests/minesweeper_agents/comparison/totals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "arena/core/text.hpp"

namespace arena::strategy {
namespace {

constexpr std::array sums{&Totals::games, &Totals::wins,          &Totals::scores,     &Totals::squared_scores,
                          &Totals::gains, &Totals::squared_gains, &Totals::departures, &Totals::guessing_seconds};

}  // namespace

void Totals::add(const Result& result, const Result& first) {
  const double gained = result.score - first.score;
  add({.games = 1,
       .wins = result.won ? 1.0 : 0.0,
       .scores = result.score,
       .squared_scores = result.score * result.score,
       .gains = gained,
       .squared_gains = gained * gained,
       .departures = static_cast<double>(result.departures),
       .guessing_seconds = result.guessing_seconds});
}

void Totals::add(const Totals& other) {
  for (const auto sum : sums) this->*sum += other.*sum;
}

Estimate Totals::estimate(double sum, double squares) const {
  const double mean = sum / games;
  if (games < 2) return {mean, std::numeric_limits<double>::infinity()};
  return {mean, 1.96 * std::sqrt(std::max(0.0, squares / games - mean * mean) / (games - 1))};
}

std::string format_totals(std::span<const Totals> totals) {
  std::vector<std::string> words;
  for (const Totals& each : totals) {
    for (const auto sum : sums) words.push_back(fmt::format("{}", each.*sum));
  }
  return join(words, " ");
}

std::optional<std::vector<Totals>> parse_totals(std::string_view line, std::size_t candidates) {
  const std::vector<std::string_view> words = split(line);
  if (words.size() != candidates * sums.size()) return std::nullopt;
  std::vector<Totals> totals(candidates);
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::optional<double> number = parse_real(words[index]);
    if (!number) return std::nullopt;
    totals[index / sums.size()].*sums[index % sums.size()] = *number;
  }
  const auto is_possible = [&](const Totals& each) {
    return each.games == totals.front().games && each.games >= 1 && each.games <= 1e9 && each.wins >= 0 &&
           each.wins <= each.games;
  };
  return std::ranges::all_of(totals, is_possible) ? std::optional(totals) : std::nullopt;
}

}  // namespace arena::strategy
