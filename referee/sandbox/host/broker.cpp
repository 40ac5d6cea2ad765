#include "referee/sandbox/host/broker.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <climits>
#include <csignal>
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

struct OpenCall {
  int folder;
  std::uint64_t path_address;
  int flags;
};

std::optional<OpenCall> as_open_call(const seccomp_data& call) {
  const auto number = [&](int index) { return static_cast<int>(call.args[index]); };
#ifdef SYS_open
  if (call.nr == SYS_open) return OpenCall{AT_FDCWD, call.args[0], number(1)};
  if (call.nr == SYS_creat) return OpenCall{AT_FDCWD, call.args[0], O_CREAT | O_WRONLY | O_TRUNC};
#endif
  if (call.nr == SYS_openat) return OpenCall{number(0), call.args[1], number(2)};
  return std::nullopt;
}

/// The broker opens its own copy of the path, so the caller gains nothing by changing the original meanwhile.
/// Returns the caller's new descriptor, or minus an `errno`.
int open_for_caller(int listener, const seccomp_notif& notice, const OpenCall& call, FileGate& gate) {
  const std::string caller = "/proc/" + std::to_string(notice.pid);
  const Descriptor memory(::open((caller + "/mem").c_str(), O_RDONLY));
  PathBuffer path{};
  if (::pread(memory.get(), path.data(), path.size() - 1, static_cast<off_t>(call.path_address)) <= 0) return -EFAULT;
  const std::string start = caller + (call.folder == AT_FDCWD ? "/cwd" : "/fd/" + std::to_string(call.folder));
  const Descriptor file = gate.open(start, path.data(), call.flags, false);
  if (!file) return -errno;
  seccomp_notif_addfd addition{.id = notice.id,
                               .srcfd = static_cast<std::uint32_t>(file.get()),
                               .newfd_flags = static_cast<std::uint32_t>(call.flags & O_CLOEXEC)};
  const int number = ::ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &addition);
  return number < 0 ? -errno : number;
}

void answer_notifications(int listener, FileGate& gate, bool opens_files) {
  for (;;) {
    seccomp_notif notice{};
    if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &notice) != 0) {
      if (errno == EINTR || errno == ENOENT) continue;
      return;
    }
    int result = -EPERM;
    if (const std::optional<OpenCall> call = as_open_call(notice.data); call && opens_files) {
      result = open_for_caller(listener, notice, *call, gate);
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
