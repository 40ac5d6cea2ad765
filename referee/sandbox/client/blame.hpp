// Blame needs evidence. A job's failure is its own at once if our accounting or its own code shows so. Any other is
// tried again, and is the job's only if it comes back each time while a control passes.
#pragma once

#include <functional>
#include <optional>

#include "referee/sandbox/protocol/job.hpp"

namespace arena::referee {

/// Why a failure may be the machine's.
struct Doubt {
  /// Never in the agent's own words, so it tells nothing of a hidden instance.
  std::string reason;
  /// The machine's for sure, however often it happens.
  bool certain = false;
  /// Failures with one cause are taken to be the same.
  EndCause cause = EndCause::stopped;

  // What a control must be given, to show that the machine would have given it to the job.
  std::size_t memory_mib = 1;
  std::size_t used_bytes = 0;
  bool needs_threads = false;
  bool needs_space = false;
};

/// For a job that failed. `last_words` are what it said of that, beside its log.
std::optional<Doubt> doubt_about(const Ending& ending, const Limits& limits, std::string_view last_words = {});

/// A doubt that only a control can settle, with what `ending` and `words` suggest that it should ask for.
Doubt open_doubt(std::string reason, const Ending& ending, const Limits& limits, std::string_view words = {});

bool holds_any(std::string_view text, std::initializer_list<std::string_view> phrases);

/// Whether `text` says that memory, disk space, threads or descriptors ran out.
bool tells_of_shortage(std::string_view text);

/// Calls `attempt` up to three times, and returns once its last result can be trusted, be that a success or a failure.
/// Otherwise it throws, as the referee's own error. An exception from `attempt`, unless it is an `InputError`, or from
/// the `further_control`, is the machine's fault.
void settle(const std::function<std::optional<Doubt>()>& attempt, const std::function<void()>& further_control = {});

/// Runs a job with no streams to its end, by `settle`.
Ending run_settled(const Job& job);

}  // namespace arena::referee
