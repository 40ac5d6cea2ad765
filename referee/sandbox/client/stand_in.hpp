#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "referee/base/system/descriptor.hpp"
#include "referee/sandbox/protocol/job.hpp"

namespace arena::referee {

/// A process on the user's terminal that waits to become one job, which nothing confines, limits or logs.
///
/// A debugger follows a process through `exec`, but not into its children. So if this process is being debugged, it
/// becomes the job itself, and the referee goes on in a child. Otherwise the child becomes the job.
class StandIn {
 public:
  /// Forks, so there must be no other thread, and no temporary folder yet. Returns only in the referee.
  StandIn();
  StandIn(const StandIn&) = delete;
  StandIn& operator=(const StandIn&) = delete;
  ~StandIn();

  pid_t id() const { return id_; }

  /// NAME=VALUE, for the job.
  void add_variable(std::string entry) { environment_.push_back(std::move(entry)); }

  /// As `spawn_helper`, once. From then on a Ctrl-C is for the job alone.
  void become(const std::vector<std::string>& command, std::vector<std::string> environment, int control);

  /// For a job that has ended. Under a debugger, which alone learns how, it is taken to have ended well.
  Ending wait();
  Ending stop();

  /// Whether the job ended by itself, and only a debugger knows how.
  bool ended_unseen() const { return is_debugged_ && ending_ && ending_->cause == EndCause::exited; }
  bool was_interrupted() const;

 private:
  bool is_debugged_;
  pid_t id_ = -1;
  Descriptor orders_;
  std::vector<std::string> environment_;
  std::optional<Ending> ending_;
};

}  // namespace arena::referee
