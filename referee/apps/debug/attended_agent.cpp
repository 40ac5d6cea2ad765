#include "referee/apps/debug/attended_agent.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "arena/core/text.hpp"
#include "referee/agents/attendance.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee {
namespace {

void print_marker(const std::string& text) {
  begin_fresh_line();
  print_result(ansi("--- " + text, "36", wants_colour(STDOUT_FILENO)) + "\n");
}

class AttendedSession final : public AgentSession {
 public:
  AttendedSession(std::unique_ptr<AgentSession> session, const Game& game, const StandIn& stand_in, std::string& stop)
      : session_(std::move(session)), game_(game), stand_in_(stand_in), stop_(stop) {}

  Reply act(std::string_view observation) override {
    print_marker(fmt::format("step {}", ++step_));
    Reply reply = session_->act(observation);
    if (const auto* action = std::get_if<std::string_view>(&reply)) {
      print_marker("it plays " + excerpt(game_.action_json(*action), 200));
    } else if (Fault& fault = std::get<Fault>(reply); const std::optional<std::string> words = stop_words(fault)) {
      fault.detail = stop_ = *words;
    }
    return reply;
  }

  void hold() override { session_->hold(); }

  SessionReport finish() override {
    SessionReport report = session_->finish();
    // Or the episode would be played again.
    report.doubt.reset();
    return report;
  }

 private:
  /// Nothing if the fault is the agent's own. A Python agent lives to tell why it ends, at the end of the first line.
  std::optional<std::string> stop_words(const Fault& fault) const {
    std::string stopped = fmt::format("stopped at step {}", step_);
    const std::string_view headline = std::string_view(fault.detail).substr(0, fault.detail.find('\n'));
    if (headline.ends_with("KeyboardInterrupt")) return stopped + fault.detail.substr(headline.size());
    if (headline.ends_with("its debugger was quit") || stand_in_.was_interrupted()) return stopped;
    if (stand_in_.ended_unseen()) return fmt::format("ended at step {}, and the debugger tells how", step_);
    return std::nullopt;
  }

  std::unique_ptr<AgentSession> session_;
  const Game& game_;
  const StandIn& stand_in_;
  std::string& stop_;
  std::size_t step_ = 0;
};

class AttendedAgent final : public Agent {
 public:
  AttendedAgent(std::shared_ptr<const Agent> agent, StandIn& stand_in, std::string& stop)
      : agent_(std::move(agent)), stand_in_(stand_in), stop_(stop) {}

  const AgentInfo& info() const override { return agent_->info(); }

  std::unique_ptr<AgentSession> begin(Worker& worker, const EpisodeSetup& setup) const override {
    stand_in_of(worker) = &stand_in_;
    return std::make_unique<AttendedSession>(agent_->begin(worker, setup), setup.game, stand_in_, stop_);
  }

 private:
  std::shared_ptr<const Agent> agent_;
  StandIn& stand_in_;
  std::string& stop_;
};

}  // namespace

void begin_fresh_line() {
  if (::isatty(STDOUT_FILENO) == 0 || environment_variable("TERM") == "dumb") return;
  // The agent writes straight to the terminal. A row's worth of spaces wraps only if it left a line unfinished.
  print_result(std::string(terminal_size(STDOUT_FILENO).columns, ' ') + "\r\x1b[K");
}

std::shared_ptr<const Agent> make_attended_agent(std::shared_ptr<const Agent> agent, StandIn& stand_in,
                                                 std::string& stop) {
  return std::make_shared<AttendedAgent>(std::move(agent), stand_in, stop);
}

}  // namespace arena::referee
