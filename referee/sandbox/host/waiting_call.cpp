#include "referee/sandbox/host/waiting_call.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <charconv>
#include <cstdio>
#include <optional>

#include "referee/sandbox/host/broker.hpp"

namespace arena::host {
namespace {

/// The descriptor that a path such as /dev/stdin or /dev/fd/2 means, or -1. To the broker it would mean the broker's.
int descriptor_named(std::string_view path) {
  for (int number = 0; const std::string_view name : {"/dev/stdin", "/dev/stdout", "/dev/stderr"}) {
    if (path == name) return number;
    ++number;
  }
  for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/", "/proc/thread-self/fd/"}) {
    if (!path.starts_with(folder)) continue;
    int number = -1;
    const char* end = path.data() + path.size();
    if (std::from_chars(path.data() + folder.size(), end, number).ptr == end) return number;
  }
  return -1;
}

Answer outcome(bool done) { return {done ? 0 : -errno}; }

class FileCall {
 public:
  FileCall(const WaitingCall& call, FileGate& gate) : call_(call), gate_(gate) {}

  /// Empty if it is no call on files.
  std::optional<Answer> carry_out() const {
    switch (call_.number) {
      case SYS_openat:
        return open(number(0), path(1), number(2));
      case SYS_mkdirat:
        return make_folder(entry(number(0), 1));
      case SYS_unlinkat:
        return remove(entry(number(0), 1), number(2));
      case SYS_renameat:
        return rename(number(0), 1, number(2), 3, 0);
      case SYS_renameat2:
        return rename(number(0), 1, number(2), 3, number(4));
#ifdef SYS_open
      case SYS_open:
        return open(AT_FDCWD, path(0), number(1));
      case SYS_creat:
        return open(AT_FDCWD, path(0), O_CREAT | O_WRONLY | O_TRUNC);
      case SYS_mkdir:
        return make_folder(entry(AT_FDCWD, 0));
      case SYS_unlink:
        return remove(entry(AT_FDCWD, 0), 0);
      case SYS_rmdir:
        return remove(entry(AT_FDCWD, 0), AT_REMOVEDIR);
      case SYS_rename:
        return rename(AT_FDCWD, 0, AT_FDCWD, 1, 0);
#endif
      default:
        return std::nullopt;
    }
  }

 private:
  int number(int argument) const { return static_cast<int>(call_.arguments.at(argument)); }
  std::string path(int argument) const { return call_.read_text(call_.thread, call_.arguments.at(argument)); }

  std::string start(int folder) const {
    return folder == AT_FDCWD ? "/proc/" + std::to_string(call_.thread) + "/cwd"
                              : descriptor_link(call_.thread, folder);
  }

  std::string entry(int folder, int argument) const { return gate_.scratch_entry(start(folder), path(argument)); }

  Answer open(int folder, std::string name, int flags) const {
    if (const int own = descriptor_named(name); own >= 0) {
      // Any other kind of file has a real path, by which the gate judges it.
      name = descriptor_link(call_.thread, own);
      struct stat status{};
      if (::stat(name.c_str(), &status) == 0 && S_ISFIFO(status.st_mode)) return {.own_pipe = own, .flags = flags};
    }
    Descriptor file = gate_.open(start(folder), name, flags, false);
    if (!file) return outcome(false);
    return {.file = std::move(file), .flags = flags};
  }

  static Answer make_folder(const std::string& entry) {
    return outcome(!entry.empty() && ::mkdir(entry.c_str(), 0700) == 0);
  }

  static Answer remove(const std::string& entry, int flags) {
    return outcome(!entry.empty() && ::unlinkat(AT_FDCWD, entry.c_str(), flags) == 0);
  }

  Answer rename(int from_folder, int from_argument, int to_folder, int to_argument, unsigned flags) const {
    if ((flags & ~RENAME_NOREPLACE) != 0) return {-EINVAL};
    const std::string from = entry(from_folder, from_argument);
    const std::string to = from.empty() ? "" : entry(to_folder, to_argument);
    return outcome(!to.empty() && ::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), flags) == 0);
  }

  const WaitingCall& call_;
  FileGate& gate_;
};

}  // namespace

Answer answer_to(const WaitingCall& call, FileGate& gate, bool opens_files) {
  if (auto done = opens_files ? FileCall(call, gate).carry_out() : std::nullopt) return std::move(*done);
  if (call.number > newest_known_call) return {-ENOSYS};
  gate.note(std::string(denied_call_note) + std::to_string(call.number));
  return {-EPERM};
}

std::string descriptor_link(pid_t thread, int descriptor) {
  return "/proc/" + std::to_string(thread) + "/fd/" + std::to_string(descriptor);
}

}  // namespace arena::host
