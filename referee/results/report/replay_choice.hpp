#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "arena/core/outcome.hpp"

namespace arena::referee {

inline constexpr std::string_view replay_choice_help =
    "Replays to embed in the report: sample (the default), all, none, unsolved, or AGENT@INSTANCE, where * stands for "
    "any text.";

/// Which replays a report embeds: all that any of the user's terms asks for.
class ReplayChoice {
 public:
  /// AGENT@INSTANCE. Either name may hold an "@" itself, so every way to split the term is tried.
  struct Pattern {
    std::string text;

    bool matches(std::string_view agent, std::string_view instance) const;
    /// The instance names that it may spell out in full.
    std::vector<std::string> literal_instances() const;
  };

  /// A sample.
  ReplayChoice() = default;
  /// No terms mean a sample. Throws `InputError` on a term that is neither a known word nor a pattern.
  explicit ReplayChoice(const std::vector<std::string>& terms);

  bool wants_sample() const { return sample_; }
  /// Whether a term other than "sample" asks for this episode.
  bool names(std::string_view agent, std::string_view instance, Verdict verdict) const;
  const std::vector<Pattern>& patterns() const { return patterns_; }
  /// The terms other than "sample" and "none".
  const std::vector<std::string>& named() const { return named_; }

 private:
  bool sample_ = true;
  bool all_ = false;
  bool unsolved_ = false;
  std::vector<Pattern> patterns_;
  std::vector<std::string> named_;
};

}  // namespace arena::referee
