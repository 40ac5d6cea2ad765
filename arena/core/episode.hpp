#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "arena/core/outcome.hpp"

namespace arena {

/// One play of one instance. It is a pure function of the instance, the settings and the actions.
class Episode {
 public:
  virtual ~Episode() = default;

  /// The game's serialized Briefing. Like observations, it holds nothing that the agent has not uncovered.
  virtual std::string briefing() const = 0;

  /// The serialized Observation that the next action answers. Only while there is no outcome.
  virtual std::string observation() const = 0;

  /// Takes any bytes at all and never throws: what is no legal action ends the episode as `illegal_action`.
  /// Only while there is no outcome. Every episode ends after a bounded number of actions.
  virtual void apply(std::string_view action) = 0;

  /// The outcome if the agent can play no further, which is normally the fault's verdict and the game's worst score.
  virtual Outcome abandoned(const Fault& fault) const = 0;

  /// Set once the episode has ended.
  const std::optional<Outcome>& outcome() const { return outcome_; }

 protected:
  void end(Outcome outcome) { outcome_ = std::move(outcome); }

 private:
  std::optional<Outcome> outcome_;
};

}  // namespace arena
