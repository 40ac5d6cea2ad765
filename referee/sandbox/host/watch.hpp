#pragma once

#include "referee/sandbox/protocol/messages.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::host {

/// A job that has just been forked. The descriptors stay the caller's.
struct RunningJob {
  const Order& order;
  Limits limits;
  pid_t id = -1;
  pid_t caller = 0;
  uid_t user = 0;
  bool takes_turns = false;
  /// The two ends of its log's pipe.
  int log = -1;
  int notes = -1;
  int noticeboard = -1;
  int line = -1;
  /// A signalfd for SIGCHLD.
  int child_events = -1;
};

/// Holds the job to its limits until it ends, leaves none of its processes, and reports to the referee.
///
/// The next job is a fork of this process, so nothing that this one said or did may stay in memory. The watch runs on
/// a stack that is unmapped afterwards, and nothing that it calls may use the heap.
void watch_job(const RunningJob& job);

}  // namespace arena::host
