#pragma once

#include <memory>
#include <string>
#include <vector>

#include "referee/agents/entry/prepare.hpp"
#include "referee/apps/check/check.hpp"
#include "referee/runs/entrants/sparring.hpp"
#include "referee/runs/store/record.hpp"
#include "referee/runs/store/run_info.hpp"
#include "referee/runs/tournament/entrant.hpp"

namespace arena::referee {

/// An agent, and a game to try it on.
class Trial {
 public:
  Trial(const CheckRequest& request, const GameRegistry& games, const Game& game, std::shared_ptr<const Agent> agent);

  const Game& game() const { return game_; }
  /// Never empty.
  const std::vector<Instance>& instances() const { return instances_; }
  const Limits& limits() const { return conditions_.limits; }

  /// Each episode has a warden of its own, and so other addresses, as it would in another run.
  /// In a match, each of `instances` gives it the next seat.
  Record play(const Instance& instance) const;

  Trial with(std::shared_ptr<const Agent> agent, const Limits& limits) const;

 private:
  const Game& game_;
  Conditions conditions_;
  Entrant entrant_;
  Sparring sparring_;
  std::size_t first_seat_;
  std::vector<Instance> instances_;
};

/// A beginner's agent may well run out of steps, and still be sound.
inline bool fails_check(Verdict verdict) { return is_fault(verdict) && verdict != Verdict::step_limit; }

/// The game of an agent that names none, with a note if it is a guess. A program is prepared again for that game, on
/// which its protocol may depend.
const Game& guess_game(const CheckRequest& request, const GameRegistry& games, PrepareOptions options,
                       std::shared_ptr<const Agent>& agent);

std::string summary_of(const Instance& instance, const Record& record);

/// Throws `InputError` for an agent of games from outside, which cannot say which it is for.
void refuse_without_game(const CheckRequest& request, const AgentInfo& agent);

}  // namespace arena::referee
