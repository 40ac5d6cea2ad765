#include "referee/sandbox/host/file_gate.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>

namespace arena::host {
namespace {

using referee::Descriptor;

/// With no links or dots; empty, with `errno` set, if there is no such file and none could be made.
std::string resolved(const std::string& path, bool may_be_new) {
  std::array<char, PATH_MAX> real{};
  if (::realpath(path.c_str(), real.data()) != nullptr) return real.data();
  if (errno != ENOENT || !may_be_new) return {};
  const std::size_t slash = path.rfind('/');
  const std::string folder = resolved(path.substr(0, slash) + "/.", false);
  return folder.empty() ? folder : folder + path.substr(slash);
}

bool is_within_any(const std::string& path, const std::vector<std::string>& folders) {
  return std::ranges::any_of(folders, [&](const std::string& folder) { return is_within(path, folder); });
}

/// Language runtimes look in these by themselves, and do without.
bool is_routine(const std::string& path) {
  return path.starts_with("/proc/self/") || path.starts_with("/proc/sys/") || path.starts_with("/sys/") ||
         path.starts_with("/usr/lib/ssl/") || path == "/etc/nsswitch.conf" || path == "/proc/stat" ||
         path == "/proc/cgroups";
}

}  // namespace

FileGate::FileGate(const Order& order, pid_t job, int notes)
    : order_(order), own_proc_folder_("/proc/" + std::to_string(job)), notes_(notes) {}

bool FileGate::may_open(const std::string& real_path, bool writing) const {
  if (real_path == "/dev/null" || is_within(real_path, order_.scratch)) return true;
  if (writing || is_within_any(real_path, order_.hidden)) return false;
  return is_within_any(real_path, order_.readable) ||
         (order_.terms.profile != Profile::plugin && is_within(real_path, own_proc_folder_));
}

Descriptor FileGate::open(const std::string& start, const std::string& path, int flags, bool quiet) {
  constexpr std::string_view proc_self = "/proc/self";
  constexpr int passed_flags = O_ACCMODE | O_CREAT | O_EXCL | O_TRUNC | O_APPEND | O_DIRECTORY;
  errno = ENOENT;
  if (path.empty()) return {};
  std::string full = path.starts_with('/') ? path : start + "/" + path;
  if (is_within(path, proc_self)) full.replace(0, proc_self.size(), own_proc_folder_);

  const std::string real = resolved(full, (flags & O_CREAT) != 0);
  if (real.empty() && errno != EACCES) return {};
  const bool writing = (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) != O_RDONLY;
  if (real.empty() || !may_open(real, writing)) {
    if (!quiet && !is_routine(path)) {
      note(std::string(note_prefix) + "denied " + (writing ? "writing" : "reading") + " the file " +
           path.substr(0, 200));
    }
    errno = EACCES;
    return {};
  }
  return Descriptor(::open(real.c_str(), (flags & passed_flags) | O_NOFOLLOW | O_NOCTTY, 0644));
}

std::string FileGate::scratch_entry(const std::string& start, std::string path) const {
  while (path.size() > 1 && path.ends_with('/')) path.pop_back();
  errno = ENOENT;
  std::string real = path.empty() ? "" : resolved(path.starts_with('/') ? path : start + "/" + path, true);
  if (real.empty() || (is_within(real, order_.scratch) && real != order_.scratch)) return real;
  errno = EACCES;
  return {};
}

void FileGate::note(const std::string& line) {
  constexpr std::size_t most_notes = 20;
  if (noted_.size() >= most_notes || !noted_.insert(line).second) return;
  const std::string text = line + "\n";
  [[maybe_unused]] const ssize_t count = ::write(notes_, text.data(), text.size());
}

}  // namespace arena::host
