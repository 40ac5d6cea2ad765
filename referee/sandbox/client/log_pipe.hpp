#pragma once

#include <cstddef>

#include "referee/base/system/descriptor.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::referee {

/// The referee's view of the pipe that a job prints to and its warden reads, and of their `host::Noticeboard`.
class LogPipe {
 public:
  LogPipe();
  LogPipe(const LogPipe&) = delete;
  LogPipe& operator=(const LogPipe&) = delete;
  ~LogPipe();

  /// For a new job.
  void reset(Descriptor read_end);
  int read_end() const { return read_end_.get(); }
  int noticeboard_file() const { return file_.get(); }
  host::Noticeboard& noticeboard() { return *board_; }

  bool out_of_time() const { return board_->out_of_time; }
  /// Exactly how many bytes the job has printed, usually by one system call. `warden` is the socket to it.
  std::size_t printed_bytes(int warden) const;

 private:
  Descriptor file_;
  Descriptor read_end_;
  host::Noticeboard* board_;
};

}  // namespace arena::referee
