#pragma once

#include <set>
#include <string>

#include "referee/base/system/descriptor.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::host {

/// Opens the files that a job may have. Such a job can make no link, and changes folders only through this gate, one
/// call at a time, so a path that was checked still means the same file when it is used.
class FileGate {
 public:
  /// `notes` is the job's log.
  FileGate(const Order& order, pid_t job, int notes);

  const std::string& folder() const { return order_.folder; }
  /// `path` is relative to the folder `start`, unless it is absolute. Sets `errno` if there is no file.
  referee::Descriptor open(const std::string& start, const std::string& path, int flags, bool quiet);
  /// The entry that `path` names, which need not exist. Empty, with `errno` set, unless it is in the scratch folder.
  std::string scratch_entry(const std::string& start, std::string path) const;

  /// Adds a line to the log, if it is new and there have been few.
  void note(const std::string& line);

 private:
  bool may_open(const std::string& real_path, bool writing) const;

  const Order& order_;
  std::string own_proc_folder_;
  int notes_;
  std::set<std::string> noted_;
};

}  // namespace arena::host
