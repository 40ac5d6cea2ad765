#include "referee/apps/debug/attended_agent.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "arena/core/text.hpp"
#include "referee/agents/attendance.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee {
namespace {

void print_marker(const std::string& text) {
  print_result(ansi("--- " + text, "36", wants_colour(STDOUT_FILENO)) + "\n");
}

class AttendedSession final : public AgentSession {
 public:
  AttendedSession(std::unique_ptr<AgentSession> session, const Game& game, const StandIn& stand_in)
      : session_(std::move(session)), game_(game), stand_in_(stand_in) {}

  Reply act(std::string_view observation) override {
    print_marker(fmt::format("step {}", ++step_));
    Reply reply = session_->act(observation);
    if (const auto* action = std::get_if<std::string_view>(&reply)) {
      print_marker("it plays " + excerpt(game_.action_json(*action), 200));
    } else if (stand_in_.was_interrupted()) {
      std::get<Fault>(reply).detail = fmt::format("it was interrupted at step {}", step_);
    } else if (stand_in_.ended_unseen()) {
      std::get<Fault>(reply).detail = fmt::format("it ended at step {}, and the debugger tells how", step_);
    }
    return reply;
  }

  SessionReport finish() override {
    SessionReport report = session_->finish();
    // Or the episode would be played again.
    report.doubt.reset();
    return report;
  }

 private:
  std::unique_ptr<AgentSession> session_;
  const Game& game_;
  const StandIn& stand_in_;
  std::size_t step_ = 0;
};

class AttendedAgent final : public Agent {
 public:
  AttendedAgent(std::shared_ptr<const Agent> agent, StandIn& stand_in)
      : agent_(std::move(agent)), stand_in_(stand_in) {}

  const AgentInfo& info() const override { return agent_->info(); }

  std::unique_ptr<AgentSession> begin(Worker& worker, const EpisodeSetup& setup) const override {
    stand_in_of(worker) = &stand_in_;
    return std::make_unique<AttendedSession>(agent_->begin(worker, setup), setup.game, stand_in_);
  }

 private:
  std::shared_ptr<const Agent> agent_;
  StandIn& stand_in_;
};

}  // namespace

std::shared_ptr<const Agent> make_attended_agent(std::shared_ptr<const Agent> agent, StandIn& stand_in) {
  return std::make_shared<AttendedAgent>(std::move(agent), stand_in);
}

}  // namespace arena::referee
