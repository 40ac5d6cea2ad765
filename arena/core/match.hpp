#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "arena/core/outcome.hpp"

namespace arena {

inline constexpr std::size_t most_seats = 8;

/// What a seat gives when it is to move: an action's bytes, or the reason that there is none.
using Ply = std::variant<std::string_view, Fault>;

/// One play of one instance, by seats that are numbered from 0. It is a pure function of the instance, the settings and
/// the plies. Only a game from outside throws, with `RulesError`.
class Match {
 public:
  virtual ~Match() = default;

  /// The game's serialized Briefing. Like observations, it holds nothing that this seat has not uncovered.
  virtual std::string briefing_for(std::size_t seat) const = 0;

  /// The seats that are to move, in rising order; none once the match is over, which it is after a bounded time.
  virtual std::span<const std::size_t> movers() const = 0;

  /// The serialized Observation of one of the `movers`.
  virtual std::string observation_for(std::size_t seat) const = 0;

  /// Takes a ply for each of the `movers`. An action may be any bytes at all. A fault or an illegal action puts out
  /// that seat, which is never to move again.
  virtual void play(std::span<const Ply> plies) = 0;

  /// Once it is over. Among several seats, the scores only say who beat whom: higher is better.
  virtual Outcome outcome_of(std::size_t seat) const = 0;

  /// What must be kept of a finished match, beside its actions, to draw it for this seat without the rules.
  virtual std::vector<std::string> drawings_for(std::size_t /*seat*/) const { return {}; }
};

}  // namespace arena
