#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "referee/base/system/files.hpp"

namespace arena::test {

struct Finished {
  /// The exit status, or 128 + the signal.
  int status = 0;
  std::string out;
  std::string err;
};

/// A program that a test started. It is killed if the test ends first.
class Process {
 public:
  /// `environment` holds NAME=VALUE entries that are added to the test's own.
  Process(const std::vector<std::string>& command, const std::filesystem::path& folder, const std::string& input = "",
          const std::vector<std::string>& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_; }
  void signal(int number) const;
  /// What it has written so far.
  std::string out() const;
  std::string err() const;
  Finished wait();

 private:
  referee::TemporaryFolder streams_;
  pid_t id_ = -1;
};

/// Waits for `condition`, and gives up after a time that only a failure takes.
bool eventually(const std::function<bool()>& condition, int seconds = 120);

}  // namespace arena::test
