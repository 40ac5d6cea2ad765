#include "referee/agents/entry/controlled_agent.hpp"

#include <atomic>
#include <utility>

namespace arena::referee {
namespace {

/// As a runtime ends that cannot start.
bool is_death(const Reply& reply) {
  const auto* fault = std::get_if<Fault>(&reply);
  return fault != nullptr && (fault->verdict == Verdict::crashed || fault->verdict == Verdict::memory_limit);
}

struct Control {
  std::function<std::shared_ptr<const Agent>()> make;
  std::string reason;
  mutable std::atomic<bool> has_passed = false;

  bool passes(Worker& worker, const EpisodeSetup& setup, std::string_view observation) const {
    if (has_passed) return true;
    const std::shared_ptr<const Agent> agent = make();
    if (agent->info().build_error || is_death(agent->begin(worker, setup)->act(observation))) return false;
    has_passed = true;
    return true;
  }
};

class ControlledSession final : public AgentSession {
 public:
  ControlledSession(const Agent& agent, const Control& control, Worker& worker, const EpisodeSetup& setup)
      : session_(agent.begin(worker, setup)), control_(control), worker_(worker), setup_(setup) {}

  Reply act(std::string_view observation) override {
    Reply reply = session_->act(observation);
    if (std::exchange(is_first_, false) && is_death(reply)) unanswered_ = observation;
    return reply;
  }

  void hold() override { session_->hold(); }

  SessionReport finish() override {
    SessionReport report = session_->finish();
    if (unanswered_ && !control_.passes(worker_, setup_, *unanswered_)) report.doubt = Doubt{control_.reason, true};
    return report;
  }

 private:
  std::unique_ptr<AgentSession> session_;
  const Control& control_;
  Worker& worker_;
  EpisodeSetup setup_;
  bool is_first_ = true;
  std::optional<std::string> unanswered_;
};

class ControlledAgent final : public Agent {
 public:
  ControlledAgent(std::shared_ptr<const Agent> agent, std::function<std::shared_ptr<const Agent>()> make_control,
                  std::string reason)
      : agent_(std::move(agent)), control_{std::move(make_control), std::move(reason)} {}

  const AgentInfo& info() const override { return agent_->info(); }
  std::unique_ptr<AgentSession> begin(Worker& worker, const EpisodeSetup& setup) const override {
    return std::make_unique<ControlledSession>(*agent_, control_, worker, setup);
  }
  void require_intact() const override { agent_->require_intact(); }

 private:
  std::shared_ptr<const Agent> agent_;
  Control control_;
};

}  // namespace

std::shared_ptr<const Agent> with_control(std::shared_ptr<const Agent> agent,
                                          std::function<std::shared_ptr<const Agent>()> make_control,
                                          std::string reason) {
  return std::make_shared<ControlledAgent>(std::move(agent), std::move(make_control), std::move(reason));
}

}  // namespace arena::referee
