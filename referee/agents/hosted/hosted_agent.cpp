#include "referee/agents/hosted/hosted_agent.hpp"

#include <fmt/core.h>

#include "arena/core/text.hpp"
#include "referee/agents/attendance.hpp"
#include "referee/agents/hosted/host_session.hpp"
#include "referee/agents/rivals.hpp"

namespace arena::referee {
namespace {

Job with_rivals(Job job) {
  job.has_rivals = true;
  return job;
}

class HostedAgent final : public Agent {
 public:
  explicit HostedAgent(HostedSetup setup)
      : setup_(std::move(setup)),
        job_(setup_.job),
        job_with_rivals_(with_rivals(setup_.job)),
        host_key_(join(setup_.host_command, " ") + join(setup_.host_environment, " ")) {
    const std::shared_ptr<Host> host = host_for_loading();
    // A process that lives on between episodes keeps its warden busy.
    if (setup_.job.reused) host_key_ += fmt::format(" {}", static_cast<const void*>(this));
    constexpr Limits limits{.cpu_seconds = 2, .wall_seconds = 3, .memory_mib = 1024};
    LoadResult description;
    try {
      settle([&] {
        description = {};
        if (auto doubt = precompile(*host, limits)) return description.doubt = doubt;
        start(*host, job_, limits);
        description = describe_agent(*host, limits);
        return description.doubt;
      });
    } catch (const std::runtime_error&) {
      if (!description.doubt) throw;
      // Each episode will load it again, and be judged by itself.
      description = {};
    }
    host->scratch.reset();
    if (description.load_error) HostedAgent::require_intact();
    setup_.info.game = description.game;
    setup_.info.build_error = description.load_error;
  }

  const AgentInfo& info() const override { return setup_.info; }

  std::unique_ptr<AgentSession> begin(Worker& worker, const EpisodeSetup& setup) const override {
    Host& host = worker.resource<Host>(
        host_key_, [&] { return std::make_unique<Host>(setup_.host_command, setup_.host_environment); });
    host.warden.use(stand_in_of(worker));
    if (setup_.job.reused && host.warden.busy()) {
      host.warden.resume();
    } else {
      start(host, has_rivals(setup) ? job_with_rivals_ : job_, setup.limits);
    }
    return begin_host_session(host, setup, setup_.job.reused);
  }

  void require_intact() const override {
    for (const auto& folder : setup_.folders) folder->require_intact();
  }

 private:
  /// A fork server is slow to start, so a thread keeps its last for the next agent that it loads.
  std::shared_ptr<Host> host_for_loading() const {
    thread_local std::pair<std::string, std::shared_ptr<Host>> last;
    if (last.first == host_key_) return last.second;
    auto host = std::make_shared<Host>(setup_.host_command, setup_.host_environment);
    if (setup_.job.profile != Profile::plugin) last = {host_key_, host};
    return host;
  }

  /// An agent for which this fails is only slower to load.
  std::optional<Doubt> precompile(Host& host, const Limits& limits) const {
    if (setup_.precompiling.empty()) return std::nullopt;
    start(host, job_, limits, setup_.precompiling);
    const Ending ending = host.warden.wait();
    if (!ending.succeeded()) return doubt_about(ending, limits);
    for (const fs::directory_entry& made : fs::recursive_directory_iterator(host.scratch->path())) {
      if (!made.is_regular_file()) continue;
      setup_.folders.front()->add({made.path().lexically_relative(host.scratch->path()), read_file(made)});
    }
    return std::nullopt;
  }

  void start(Host& host, const PreparedJob& prepared, const Limits& limits,
             const std::vector<std::string>& more_environment = {}) const {
    if (setup_.job.profile == Profile::plugin) return host.start(prepared, limits);
    Job job = *prepared.job();
    job.environment.insert(job.environment.end(), more_environment.begin(), more_environment.end());
    job.scratch = host.scratch.emplace().path();
    job.limits = limits;
    if (setup_.fit) setup_.fit(job);
    host.start(PreparedJob(job), limits);
  }

  HostedSetup setup_;
  PreparedJob job_;
  PreparedJob job_with_rivals_;
  std::string host_key_;
};

class UnbuiltAgent final : public Agent {
 public:
  explicit UnbuiltAgent(AgentInfo info) : info_(std::move(info)) {}

  const AgentInfo& info() const override { return info_; }
  std::unique_ptr<AgentSession> begin(Worker& /*worker*/, const EpisodeSetup& /*setup*/) const override {
    throw std::logic_error("an agent that was not built cannot play");
  }

 private:
  AgentInfo info_;
};

}  // namespace

std::shared_ptr<const Agent> make_hosted_agent(HostedSetup setup) {
  return std::make_shared<HostedAgent>(std::move(setup));
}

std::shared_ptr<const Agent> make_unbuilt_agent(AgentInfo info, std::string build_error) {
  info.build_error = std::move(build_error);
  return std::make_shared<UnbuiltAgent>(std::move(info));
}

std::string other_game_error(std::string_view plays, std::string_view wanted) {
  if (plays == custom_protocol) return fmt::format("it is an agent for games from outside, not for '{}'", wanted);
  return fmt::format("it is an agent for the game '{}', not for '{}'", excerpt(plays), wanted);
}

}  // namespace arena::referee
