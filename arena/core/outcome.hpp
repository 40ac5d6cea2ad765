#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace arena {

enum class Verdict {
  solved,
  failed,
  illegal_action,
  step_limit,
  time_limit,
  memory_limit,
  output_limit,
  crashed,
  build_error,
  referee_error,
};

/// The names used in JSON and in the store, in the order of `Verdict`.
inline constexpr std::array<std::string_view, 10> verdict_names = {
    "solved",       "failed",       "illegal_action", "step_limit",  "time_limit",
    "memory_limit", "output_limit", "crashed",        "build_error", "referee_error"};

std::string_view name_of(Verdict verdict);
std::optional<Verdict> verdict_named(std::string_view name);
/// Whether the verdict is the agent's or the referee's failure to play, as against a game won or lost.
inline bool is_fault(Verdict verdict) { return verdict != Verdict::solved && verdict != Verdict::failed; }

/// Why an agent gave no action. `detail` is in a student's words.
struct Fault {
  Verdict verdict = Verdict::crashed;
  std::string detail;
};

struct Metric {
  std::string name;
  double value = 0;

  bool operator==(const Metric&) const = default;
};

/// How an episode ended.
struct Outcome {
  Verdict verdict = Verdict::failed;
  double score = 0;
  std::vector<Metric> metrics;
  std::string detail;

  std::optional<double> metric(std::string_view name) const;
  bool operator==(const Outcome&) const = default;
};

}  // namespace arena
