#pragma once

#include <sys/types.h>

#include <optional>

#include "referee/base/system/descriptor.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::referee {

/// Stops a job between its turns, and times its moves. Both lie on the path of every move, so the referee does them
/// itself, and tells the warden only by the noticeboard.
class Turns {
 public:
  /// With `move_seconds` of 0, moves are not timed.
  Turns(host::Noticeboard& board, double move_seconds) : board_(board), move_seconds_(move_seconds) {}

  /// Before the first move, which counts from the process's start.
  void follow(pid_t job);
  /// The same for a later episode of that process.
  void begin_episode();

  void hold();
  void release();

  void begin_move();
  /// Goes on with the move that last ended.
  void continue_move();
  /// Returns whether it kept to its limit.
  bool end_move();

 private:
  void stop_each_thread();
  /// Empty once the job has ended.
  std::optional<double> cpu_seconds() const;

  host::Noticeboard& board_;
  double move_seconds_;
  pid_t job_ = -1;
  std::optional<clockid_t> clock_;
  double deadline_ = host::no_deadline;
  bool is_held_ = false;
  /// Its folder of threads in /proc.
  Descriptor threads_;
};

}  // namespace arena::referee
