#include "referee/sandbox/host/serve.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <csignal>
#include <cstring>

#include "referee/sandbox/host/confine.hpp"
#include "referee/sandbox/host/watch.hpp"

namespace arena::host {
namespace {

/// A failure of the warden is the referee's error, and never an agent's.
void warden_needs(bool done, const char* doing) {
  if (done) return;
  const char* cause = std::strerror(errno);
  send_message(control_descriptor, {view_of(Report{.failed = true}), doing, cause});
  ::_exit(1);
}

Descriptor watch_for_children() {
  // Or holding a job would wake its warden twice a move.
  struct sigaction only_endings{};
  only_endings.sa_flags = SA_NOCLDSTOP;
  ::sigaction(SIGCHLD, &only_endings, nullptr);
  sigset_t signals;
  ::sigemptyset(&signals);
  ::sigaddset(&signals, SIGCHLD);
  ::sigprocmask(SIG_SETMASK, &signals, nullptr);
  // A compiler's orphans come here, so that none is still running when its job is reported as ended.
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  Descriptor events(::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK));
  warden_needs(static_cast<bool>(events), "cannot watch for processes: ");
  return events;
}

void hand_over_scratch(const Order& order, uid_t user) {
  if (order.scratch.empty()) return;
  warden_needs(::chmod(order.scratch.c_str(), 0700) == 0 &&
                   (!order.terms.change_user || ::chown(order.scratch.c_str(), user, user) == 0),
               "cannot hand over the scratch folder: ");
}

/// The pipe of a job's log, the noticeboard, and the socket on which it speaks to the sandbox.
struct Lines {
  explicit Lines(Passed& passed)
      : log(std::move(passed[log_read_end])),
        job_log(std::move(passed[log_write_end])),
        noticeboard(std::move(passed[noticeboard_file])) {
    std::array<int, 2> ends{};
    warden_needs(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0, "cannot make a socket: ");
    line.reset(ends[0]);
    job_line.reset(ends[1]);
  }

  Descriptor log;
  Descriptor job_log;
  Descriptor noticeboard;
  Descriptor line;
  Descriptor job_line;
};

/// `descriptors`, with those that the referee sent in their places.
JobDescriptors with_streams(JobDescriptors descriptors, const RequestHeader& header, Passed& passed) {
  for (std::size_t number = 0, next = first_stream; number < line_descriptor; ++number) {
    if ((header.streams >> number & 1) != 0) descriptors[number] = passed.at(next++).release();
  }
  return descriptors;
}

class Server {
 public:
  const Order& serve() {
    for (;;) {
      RequestHeader header;
      Passed passed;
      const ssize_t size = receive_message(control_descriptor, space_of(header), {inbox_, most_order_bytes}, &passed);
      if (size < 0) ::_exit(0);
      // Any other request was meant for a job that ended before it came.
      if (header.request != Request::start && header.request != Request::become) continue;
      if (const std::string_view bytes(inbox_, size); bytes != encoded_) {
        encoded_ = bytes;
        order_ = Order::decode(bytes);
      }
      if (header.request == Request::become) {
        for (Descriptor& unused : std::span(passed).first(first_stream)) unused.reset();
        become_job(order_, with_streams({STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, -1, -1, control_descriptor},
                                        header, passed));
        return order_;
      }
      if (run_job(header, passed)) return order_;
    }
  }

 private:
  /// Returns true in the job's process, and false in the warden's once the job has ended.
  bool run_job(const RequestHeader& header, Passed& passed) {
    hand_over_scratch(order_, user_);
    Lines lines(passed);
    const pid_t job = ::fork();
    warden_needs(job >= 0, "cannot start a process: ");
    if (job == 0) {
      const JobDescriptors descriptors =
          with_streams({-1, lines.job_log.get(), lines.job_log.get(), -1, -1, lines.job_line.get()}, header, passed);
      // `enter_job` closes these and gives their numbers new meanings.
      for (Descriptor* own : {&lines.log, &lines.job_log, &lines.noticeboard, &lines.line, &lines.job_line})
        own->release();
      enter_job(order_, header.limits, descriptors, id_, user_);
      return true;
    }
    ::setpgid(job, job);
    passed = {};
    if (order_.terms.profile != Profile::plugin || header.takes_turns)
      send_message(control_descriptor, {view_of(Report{.code = job})});
    lines.job_line.reset();
    watch_job({.order = order_,
               .limits = header.limits,
               .id = job,
               .caller = header.caller,
               .user = user_,
               .takes_turns = header.takes_turns,
               .log = lines.log.get(),
               .notes = lines.job_log.get(),
               .noticeboard = lines.noticeboard.get(),
               .line = lines.line.get(),
               .child_events = child_events_.get()});
    return false;
  }

  Descriptor child_events_ = watch_for_children();
  pid_t id_ = ::getpid();
  uid_t user_ = spare_user(id_);
  /// Pages that are never touched cost a fork nothing.
  char* inbox_ = new char[most_order_bytes];
  std::string encoded_;
  Order order_;
};

}  // namespace

const Order& serve_jobs() {
  // Never destroyed: in a job's process, its descriptors' numbers belong to others.
  return (new Server)->serve();
}

}  // namespace arena::host
