#include "arena/core/suggest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "arena/core/text.hpp"

namespace arena {
namespace {

constexpr std::size_t longest_compared = 200;
constexpr std::size_t most_listed = 12;

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string typed = to_lower(word.substr(0, longest_compared));
  const std::size_t tolerance = 1 + typed.size() / 4;
  std::optional<std::string> best;
  std::size_t best_distance = tolerance + 1;
  for (const std::string& candidate : candidates) {
    const std::string known = to_lower(std::string_view(candidate).substr(0, longest_compared));
    std::size_t distance = edit_distance(typed, known);
    if (typed.size() >= 3 && known.find(typed) != std::string::npos) distance = std::min(distance, tolerance);
    if (distance < best_distance) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

std::string not_found(std::string_view kind, std::string_view word, const std::vector<std::string>& candidates) {
  std::string message = fmt::format("{} '{}' not found", kind, excerpt(word, longest_compared));
  if (const auto close = nearest(word, candidates)) return fmt::format("{}; did you mean '{}'?", message, *close);
  if (candidates.empty()) return message;
  const std::vector<std::string> listed(candidates.begin(),
                                        candidates.begin() + std::min(candidates.size(), most_listed));
  return message + "; the choices are " + join(listed, ", ") + (listed.size() < candidates.size() ? ", …" : "");
}

}  // namespace arena
