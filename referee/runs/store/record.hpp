#pragma once

#include <string>
#include <tuple>

#include "arena/core/outcome.hpp"
#include "referee/base/stepped_log.hpp"
#include "referee/runs/store/action_log.hpp"

namespace arena::referee {

/// One entrant on one instance.
struct Record {
  Outcome outcome;
  double cpu_seconds = 0;
  /// The beginning and the end of what the agent printed: any bytes.
  std::string log;
  ActionLog actions;
  /// It failed its checksum, so all that is read of it is a `referee_error` that says so.
  bool damaged = false;
  /// A serialized arena.v1.LogSpans.
  std::string log_spans;
  /// Those of a game from outside.
  ActionLog drawings;
  /// Once it is read from a store: whose it is. That of a summary is its worst hand's.
  std::int64_t entrant_id = 0;

  void set_log(const SteppedLog& entries);
  /// An older run does not know the steps, and all of its log is one entry of step 0.
  SteppedLog stepped_log() const;

  /// The referee's own error is never a score, and its episode is played again by the next run.
  bool counts() const { return outcome.verdict != Verdict::referee_error; }
  /// Orders an entrant's matches, from the one that most needs a look.
  auto merit() const { return std::tuple(counts(), !is_fault(outcome.verdict), outcome.score); }
};

/// Whether the agent's process failed, which the machine's software can bring about.
inline bool is_process_failure(Verdict verdict) {
  return verdict >= Verdict::time_limit && verdict <= Verdict::build_error;
}

}  // namespace arena::referee
