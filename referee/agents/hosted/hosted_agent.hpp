#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "referee/agents/agent.hpp"
#include "referee/sandbox/client/staged_folder.hpp"
#include "referee/sandbox/client/warden.hpp"

namespace arena::referee {

/// An agent whose code is loaded by a host that speaks referee/sandbox/protocol/frames.hpp.
struct HostedSetup {
  /// `game` and `build_error` are filled in by loading it.
  AgentInfo info;
  /// Its limits are each episode's. A `Profile::program` gets a fresh scratch folder with each process.
  Job job;
  /// What the job's paths lie in. The agent keeps them alive.
  std::vector<std::shared_ptr<const StagedFolder>> folders;
  /// The fork server, as for `Warden`. Agents with the same one share its process.
  std::vector<std::string> host_command = {Warden::host_program(), "--serve"};
  std::vector<std::string> host_environment;
  /// If any: with these added to its environment, the job runs none of the agent's code, but writes to its scratch
  /// folder what speeds up loading that code. It is run once, and what it wrote joins the first of `folders`.
  std::vector<std::string> precompiling;
  /// If set, it adapts a `Profile::program` to each episode, once the job has its limits and scratch folder.
  std::function<void(Job&)> fit;
};

/// Loads the agent once, confined, to learn its game. One that crashes or hangs while loading is still an agent, of
/// no known game, and each of its episodes gets that verdict.
std::shared_ptr<const Agent> make_hosted_agent(HostedSetup setup);

/// An entrant whose every episode is a `build_error`.
std::shared_ptr<const Agent> make_unbuilt_agent(AgentInfo info, std::string build_error);

/// Why an agent that plays the game `plays` cannot enter one of `wanted`.
std::string other_game_error(std::string_view plays, std::string_view wanted);

}  // namespace arena::referee
