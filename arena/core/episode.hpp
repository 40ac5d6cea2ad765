#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "arena/core/match.hpp"

namespace arena {

/// The match of one seat.
class Episode : public Match {
 public:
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

  std::string briefing_for(std::size_t /*seat*/) const final { return briefing(); }
  std::span<const std::size_t> movers() const final { return {&only_seat, outcome_ ? 0U : 1U}; }
  std::string observation_for(std::size_t /*seat*/) const final { return observation(); }
  Outcome outcome_of(std::size_t /*seat*/) const final { return outcome_.value(); }
  void play(std::span<const Ply> plies) final {
    if (const auto* fault = std::get_if<Fault>(plies.data())) return end(abandoned(*fault));
    apply(std::get<std::string_view>(plies.front()));
  }

 protected:
  void end(Outcome outcome) { outcome_ = std::move(outcome); }

 private:
  static constexpr std::size_t only_seat = 0;

  std::optional<Outcome> outcome_;
};

}  // namespace arena
