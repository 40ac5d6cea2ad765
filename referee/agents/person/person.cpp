#include "referee/agents/person/person.hpp"

#include <unistd.h>

#include "arena/core/game_tools.hpp"
#include "arena/v1/agent.pb.h"

namespace arena::referee {
namespace {

class PersonSession : public AgentSession {
 public:
  PersonSession(std::unique_ptr<Console> console, const KeyboardScreen& screen, bool& left)
      : console_(std::move(console)), screen_(screen), left_(left) {}

  Reply act(std::string_view observation) override {
    console_->observe(observation);
    for (;;) {
      const TerminalSize size = terminal_size(STDOUT_FILENO);
      if (screen_.interactive()) screen_.draw(console_->screen(size.columns, size.rows, wants_colour(STDOUT_FILENO)));
      const std::optional<int> key = screen_.key(!console_->takes_text());
      left_ = !key;
      if (left_) return Fault{Verdict::crashed, "left the game"};
      if (*key == KeyboardScreen::resized) continue;
      if (auto action = console_->press(*key)) return action_ = std::move(*action);
    }
  }

  SessionReport finish() override { return {}; }

 private:
  std::unique_ptr<Console> console_;
  const KeyboardScreen& screen_;
  bool& left_;
  std::string action_;
};

}  // namespace

Person::Person(const Game& game, const KeyboardScreen& screen)
    : info_{.kind = AgentKind::person, .fingerprint = "person", .game = game.info().id}, screen_(screen) {}

std::unique_ptr<AgentSession> Person::begin(Worker& /*worker*/, const EpisodeSetup& setup) const {
  v1::Start start;
  if (!start.ParseFromString(std::string(setup.start))) throw std::logic_error("a malformed Start");
  return std::make_unique<PersonSession>(setup.game.tools()->console(start.briefing()), screen_, left_);
}

}  // namespace arena::referee
