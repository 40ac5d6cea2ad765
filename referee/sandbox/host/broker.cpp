#include "referee/sandbox/host/broker.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <climits>
#include <csignal>

#include "referee/sandbox/host/confine.hpp"
#include "referee/sandbox/host/file_gate.hpp"
#include "referee/sandbox/host/proc_files.hpp"
#include "referee/sandbox/host/tracer.hpp"
#include "referee/sandbox/host/waiting_call.hpp"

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

std::string read_through_proc(pid_t thread, std::uint64_t address) {
  PathBuffer bytes{};
  const ssize_t size =
      ::pread(open_proc_entry(thread, "mem").get(), bytes.data(), bytes.size() - 1, static_cast<off_t>(address));
  return size > 0 ? bytes.data() : "";
}

/// The pipe's mode keeps the caller to its own end.
Descriptor reopen_pipe(pid_t thread, int number, int flags) {
  // Held first, since another thread may give the number to another file.
  const Descriptor held(::open(descriptor_link(thread, number).c_str(), O_PATH));
  struct stat status{};
  if (::fstat(held.get(), &status) == 0 && S_ISFIFO(status.st_mode)) {
    return Descriptor(::open(descriptor_link(::getpid(), held.get()).c_str(), flags & (O_ACCMODE | O_NONBLOCK)));
  }
  errno = EACCES;
  return {};
}

/// Returns what the call is to return.
int hand_over(Answer answer, int listener, const seccomp_notif& notice) {
  if (answer.own_pipe >= 0) {
    answer.file = reopen_pipe(static_cast<pid_t>(notice.pid), answer.own_pipe, answer.flags);
    answer.result = -errno;
  }
  if (!answer.file) return answer.result;
  seccomp_notif_addfd addition{.id = notice.id,
                               .srcfd = static_cast<std::uint32_t>(answer.file.get()),
                               .newfd_flags = static_cast<std::uint32_t>(answer.flags & O_CLOEXEC)};
  const int added = ::ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &addition);
  return added < 0 ? -errno : added;
}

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
    WaitingCall call{
        .thread = static_cast<pid_t>(notice.pid), .number = notice.data.nr, .read_text = read_through_proc};
    std::ranges::copy(notice.data.args, call.arguments.begin());
    const int result = hand_over(answer_to(call, gate, opens_files), listener, notice);
    seccomp_notif_resp response{.id = notice.id, .val = std::max(result, 0), .error = std::min(result, 0)};
    ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
  }
}

}  // namespace

void run_broker(const RunningJob& job, int listener) {
  const pid_t warden = ::getppid();
  ::close(control_descriptor);
  if (job.order.terms.change_user && !become_user(job.user)) ::_exit(1);
  if (job.order.terms.profile != Profile::plugin && !drop_capabilities()) ::_exit(1);
  ::prctl(PR_SET_DUMPABLE, 1);
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != warden) ::_exit(1);
  FileGate gate(job.order, job.id, job.notes);
  if (job.order.terms.trace) {
    trace_job(job.id, listener, gate);
  } else if (listener >= 0) {
    answer_notifications(listener, gate, !job.order.terms.landlock);
  } else {
    answer_requests(job.line, gate);
  }
  ::_exit(0);
}

}  // namespace arena::host
