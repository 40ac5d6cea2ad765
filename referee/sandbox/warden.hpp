// The process model.
//
//   referee thread ── socket ── warden ──fork── job: drops root, is confined, and only then runs untrusted code
//                                      └─fork── broker: opens files for the job, if it asks
//
// A warden is exec'ed, so it holds nothing of the referee's memory. It runs one job at a time, keeps its log, and kills
// it at any limit or when the referee dies. The referee can therefore block on a job's pipes with no timeout: they
// always close in the end.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "referee/sandbox/job.hpp"
#include "referee/system/descriptor.hpp"

namespace arena::referee {

/// One thread's handle on a warden process. It throws only for the sandbox's own failures, and starts a new process
/// after one. Once there is a warden, a write to a closed pipe gives EPIPE and no signal.
class Warden {
 public:
  /// The usual warden, which loads plugins and runs commands.
  Warden();
  /// A fork server: a trusted `command` that warms up, then calls `int arena_serve_jobs(void)` of `library()` while it
  /// has one thread. That call returns, with 0, in each job's process, which is confined by then, is in the job's
  /// folder and has the job's environment (in libc's `environ`) and streams. Until then it must leave descriptor 3 be.
  Warden(std::vector<std::string> command, std::vector<std::string> environment);
  Warden(const Warden&) = delete;
  Warden& operator=(const Warden&) = delete;
  ~Warden();

  static std::filesystem::path host_program();
  static std::filesystem::path library();

  /// Does not wait. A job that is still there is stopped first. Throws `InputError` if this machine cannot confine it.
  void start(const Job& job, const JobStreams& streams = {});
  /// Whether a job was started and its ending has not been taken yet.
  bool busy() const { return busy_; }
  /// For `poll`: readable once the job has ended.
  int ended_descriptor() const { return socket_.get(); }
  /// Waits for the job to end by itself or at a limit. No process of it is left.
  Ending wait();
  /// Ends the job now, unless it has ended.
  Ending stop();

  /// For a `reused` job: what it has used since it started or resumed. It goes on only if `busy()` afterwards.
  Ending pause();
  /// Gives a paused job its limits afresh.
  void resume();

 private:
  void spawn();
  void dismiss();
  [[noreturn]] void fail(const std::string& what);

  std::vector<std::string> command_;
  std::vector<std::string> environment_;
  Descriptor socket_;
  pid_t id_ = -1;
  bool busy_ = false;
};

/// The two ends of a blocking pipe that no other program inherits.
struct Pipe {
  Pipe();

  Descriptor read_end;
  Descriptor write_end;
};

}  // namespace arena::referee
