#pragma once

#include "referee/agents/agent.hpp"
#include "referee/agents/person/keyboard_screen.hpp"

namespace arena::referee {

/// Someone at the keyboard, as an agent. They get what any agent gets, but no limit on their time.
class Person : public Agent {
 public:
  /// `game` has tools with a console.
  Person(const Game& game, const KeyboardScreen& screen);

  const AgentInfo& info() const override { return info_; }
  std::unique_ptr<AgentSession> begin(Worker& worker, const EpisodeSetup& setup) const override;

  /// Whether they left in the middle of an episode.
  bool left() const { return left_; }

 private:
  AgentInfo info_;
  const KeyboardScreen& screen_;
  mutable bool left_ = false;
};

}  // namespace arena::referee
