#pragma once

#include "referee/sandbox/host/watch.hpp"

namespace arena::host {

/// A plugin host's request on its line. The path follows, and the folder that it starts from may be passed with it.
/// The answer is an `errno`, or 0 with the open file.
struct OpenRequest {
  int flags = 0;
  /// It only looks at the file, so a denial is not worth a note.
  int quiet = 0;
};

/// Calls above this are newer than the allow-list. They fail as unknown, so that libraries fall back on older ones.
inline constexpr int newest_known_call = 450;

/// In a new child of the warden: answers the calls that a job's filter holds back if there is a `listener`, or else
/// the requests on its line, with no more rights than the job's user has.
[[noreturn]] void run_broker(const RunningJob& job, int listener);

}  // namespace arena::host
