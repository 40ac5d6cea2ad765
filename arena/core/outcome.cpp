#include "arena/core/outcome.hpp"

namespace arena {

std::string_view name_of(Verdict verdict) { return verdict_names.at(static_cast<std::size_t>(verdict)); }

std::optional<Verdict> verdict_named(std::string_view name) {
  for (std::size_t i = 0; i < verdict_names.size(); ++i) {
    if (verdict_names[i] == name) return static_cast<Verdict>(i);
  }
  return std::nullopt;
}

std::optional<double> Outcome::metric(std::string_view name) const {
  for (const Metric& candidate : metrics) {
    if (candidate.name == name) return candidate.value;
  }
  return std::nullopt;
}

}  // namespace arena
