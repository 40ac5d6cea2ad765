#pragma once

#include "referee/apps/grading/grades/coursework.hpp"
#include "referee/apps/grading/similarity/agreement.hpp"

namespace arena::referee::grading {

/// A starter or a bundled agent: what any student could have had.
struct KnownAgent {
  Player::Role role = Player::Role::starter;
  const Game* game = nullptr;
  std::string name;
  /// Null if it does not build.
  std::shared_ptr<const Agent> agent;

  /// Its name in a run folder says what it is.
  Entrant entrant() const;
};

/// Those of the assignment's games. Nothing more is built once `should_stop`.
std::vector<KnownAgent> prepare_known_agents(const Coursework& coursework, const std::function<bool()>& should_stop);

/// Plays what `store` lacks of these on the instances at `positions`, and returns them as it knows them. They get
/// records but do not become its current entrants, so no grade or leaderboard sees them. In a part
/// of matches they must, so there `store` is one of their own, and `entrants` begin with the part's rivals.
std::vector<StoredEntrant> play_known_agents(const Coursework& coursework, std::size_t part,
                                             std::vector<Entrant> entrants, const std::vector<std::size_t>& positions,
                                             Store& store, const std::function<bool()>& should_stop);

}  // namespace arena::referee::grading
