// The referee's side of referee/sandbox/protocol/frames.hpp. It serves any job that speaks those frames on descriptors
// 3 and 4.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "referee/agents/agent.hpp"
#include "referee/sandbox/client/staged_folder.hpp"
#include "referee/sandbox/client/warden.hpp"
#include "referee/sandbox/protocol/frames.hpp"

namespace arena::referee {

/// A warden, and the pipes to its current job. A `Worker` keeps it between episodes.
struct Host {
  /// As for `Warden`.
  Host(std::vector<std::string> command, std::vector<std::string> environment)
      : warden(std::move(command), std::move(environment)) {}

  /// Its stdout is `output`, or with -1 the log.
  void start(const PreparedJob& job, const Limits& limits, int output = -1);

  std::optional<StagedFolder> scratch;
  Warden warden;
  Descriptor requests;
  Descriptor replies;
  host::FrameReader reader;
};

/// An episode of the host's running job. At its end the job is stopped, or with `reuse` only paused.
std::unique_ptr<AgentSession> begin_host_session(Host& host, const EpisodeSetup& setup, bool reuse);

/// Why a host ended with this frame, which is no answer, at `step`.
std::string last_words_of(host::FrameKind kind, const std::string& message, std::size_t step);

/// It has neither a game nor an error for an agent that died or took long while loading.
struct LoadResult {
  std::string game;
  std::optional<std::string> load_error;
  std::optional<Doubt> doubt;
};

/// Asks the host's running job, and stops it.
LoadResult describe_agent(Host& host, const Limits& limits);

}  // namespace arena::referee
