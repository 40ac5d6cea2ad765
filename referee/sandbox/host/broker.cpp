#include "referee/sandbox/host/broker.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <climits>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <optional>

#include "referee/sandbox/host/confine.hpp"
#include "referee/sandbox/host/file_gate.hpp"

namespace arena::host {
namespace {

using PathBuffer = std::array<char, PATH_MAX>;

void answer_requests(int line, FileGate& gate) {
  for (;;) {
    OpenRequest request;
    PathBuffer path{};
    Passed passed;
    if (receive_message(line, space_of(request), {path.data(), path.size() - 1}, &passed) < 0) return;
    const std::string start = passed[0] ? "/proc/self/fd/" + std::to_string(passed[0].get()) : gate.folder();
    const Descriptor file = gate.open(start, path.data(), request.flags, request.quiet != 0);
    const int error = file ? 0 : errno;
    const int number = file.get();
    send_message(line, {view_of(error)}, std::span(&number, file ? 1 : 0));
  }
}

/// A call that waits for its answer. The broker works on its own copy of each path, so the caller gains nothing by
/// changing the original meanwhile. As system calls do, the functions here return minus an `errno` if they fail.
class WaitingCall {
 public:
  WaitingCall(int listener, const seccomp_notif& notice, FileGate& gate)
      : listener_(listener), notice_(notice), gate_(gate), caller_("/proc/" + std::to_string(notice.pid)) {}

  /// Empty if it is no call on files.
  std::optional<int> carry_out() const {
    switch (notice_.data.nr) {
      case SYS_openat:
        return open(number(0), 1, number(2));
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
        return open(AT_FDCWD, 0, number(1));
      case SYS_creat:
        return open(AT_FDCWD, 0, O_CREAT | O_WRONLY | O_TRUNC);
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
  int number(int argument) const { return static_cast<int>(notice_.data.args[argument]); }

  /// Empty if it cannot be read.
  std::string path(int argument) const {
    const Descriptor memory(::open((caller_ + "/mem").c_str(), O_RDONLY));
    PathBuffer bytes{};
    const auto address = static_cast<off_t>(notice_.data.args[argument]);
    return ::pread(memory.get(), bytes.data(), bytes.size() - 1, address) > 0 ? bytes.data() : "";
  }

  std::string start(int folder) const {
    return caller_ + (folder == AT_FDCWD ? "/cwd" : "/fd/" + std::to_string(folder));
  }

  std::string entry(int folder, int argument) const { return gate_.scratch_entry(start(folder), path(argument)); }

  int open(int folder, int argument, int flags) const {
    const Descriptor file = gate_.open(start(folder), path(argument), flags, false);
    if (!file) return -errno;
    seccomp_notif_addfd addition{.id = notice_.id,
                                 .srcfd = static_cast<std::uint32_t>(file.get()),
                                 .newfd_flags = static_cast<std::uint32_t>(flags & O_CLOEXEC)};
    const int added = ::ioctl(listener_, SECCOMP_IOCTL_NOTIF_ADDFD, &addition);
    return added < 0 ? -errno : added;
  }

  static int make_folder(const std::string& entry) {
    return entry.empty() || ::mkdir(entry.c_str(), 0700) != 0 ? -errno : 0;
  }

  static int remove(const std::string& entry, int flags) {
    return entry.empty() || ::unlinkat(AT_FDCWD, entry.c_str(), flags) != 0 ? -errno : 0;
  }

  int rename(int from_folder, int from_argument, int to_folder, int to_argument, unsigned flags) const {
    if ((flags & ~RENAME_NOREPLACE) != 0) return -EINVAL;
    const std::string from = entry(from_folder, from_argument);
    const std::string to = from.empty() ? "" : entry(to_folder, to_argument);
    return to.empty() || ::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), flags) != 0 ? -errno : 0;
  }

  int listener_;
  const seccomp_notif& notice_;
  FileGate& gate_;
  std::string caller_;
};

/// A timer is the job's own business. It comes here only so that the warden knows that the job may have one.
bool let_through(int listener, const seccomp_notif& notice) {
  seccomp_notif_resp response{.id = notice.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  return notice.data.nr == SYS_timer_create && ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response) == 0;
}

void answer_notifications(int listener, FileGate& gate, bool opens_files) {
  for (;;) {
    seccomp_notif notice{};
    if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &notice) != 0) {
      if (errno == EINTR || errno == ENOENT) continue;
      return;
    }
    if (let_through(listener, notice)) continue;
    int result = -EPERM;
    if (const auto done = opens_files ? WaitingCall(listener, notice, gate).carry_out() : std::nullopt) {
      result = *done;
    } else if (notice.data.nr > newest_known_call) {
      result = -ENOSYS;
    } else {
      gate.note(std::string(denied_call_note) + std::to_string(notice.data.nr));
    }
    seccomp_notif_resp response{.id = notice.id, .val = std::max(result, 0), .error = std::min(result, 0)};
    ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
  }
}

}  // namespace

void run_broker(const RunningJob& job, int listener) {
  const pid_t warden = ::getppid();
  ::close(control_descriptor);
  if (job.order.terms.change_user && !become_user(job.user)) ::_exit(1);
  ::prctl(PR_SET_DUMPABLE, 1);
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != warden) ::_exit(1);
  FileGate gate(job.order, job.id, job.notes);
  if (listener >= 0) {
    answer_notifications(listener, gate, !job.order.terms.landlock);
  } else {
    answer_requests(job.line, gate);
  }
  ::_exit(0);
}

}  // namespace arena::host
