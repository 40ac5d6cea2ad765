#include "referee/sandbox/client/stand_in.hpp"

#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "referee/base/system/files.hpp"
#include "referee/sandbox/client/spawn.hpp"
#include "referee/sandbox/protocol/messages.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::referee {
namespace {

bool is_being_debugged() {
  const std::string status = read_file("/proc/self/status");
  return status.find("TracerPid:") != std::string::npos && status.find("TracerPid:\t0\n") == std::string::npos;
}

/// If no order comes, it ends as `referee` did, if that is its child.
[[noreturn]] void await_order(const Descriptor& orders, pid_t referee) {
  std::string bytes(host::most_order_bytes, '\0');
  host::RequestHeader header;
  host::Passed passed;
  const ssize_t size = host::receive_message(orders.get(), host::space_of(header), bytes, &passed);
  if (size < 0) {
    const int status = referee > 0 ? reap(referee) : 0;
    ::_exit(WIFEXITED(status) ? WEXITSTATUS(status) : 1);
  }
  const host::Order order = host::Order::decode(std::string_view(bytes).substr(0, size));
  exec_on_terminal(order.command, order.environment, passed[0].get());
}

}  // namespace

StandIn::StandIn() : is_debugged_(is_being_debugged()) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("cannot make a socket");
  }
  orders_.reset(ends[0]);
  const Descriptor theirs(ends[1]);
  ::signal(SIGCHLD, SIG_DFL);
  const pid_t parent = ::getpid();
  const pid_t child = ::fork();
  if (child < 0) throw_system_error("cannot start a process");
  id_ = is_debugged_ ? parent : child;
  if (is_debugged_ == (child == 0)) return;
  orders_.reset();
  if (!is_debugged_) ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  await_order(theirs, child);
}

StandIn::~StandIn() {
  if (!is_debugged_) {
    stop();
  } else if (!orders_) {
    // Its pipes have closed, so it is most likely about to exit, which a debugger reports more calmly than a kill.
    for (int look = 0; look < 100 && ::getppid() == id_; ++look)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    if (::getppid() == id_) ::kill(id_, SIGKILL);
  }
}

void StandIn::become(const std::vector<std::string>& command, std::vector<std::string> environment, int control) {
  environment.insert(environment.end(), environment_.begin(), environment_.end());
  const host::Order order{.command = command, .environment = std::move(environment)};
  const Descriptor orders = std::move(orders_);
  if (!host::send_message(orders.get(), {host::view_of(host::RequestHeader{}), order.encode()}, {&control, 1})) {
    throw std::runtime_error("the process that was to be the agent has gone");
  }
  ::signal(SIGINT, SIG_IGN);
}

Ending StandIn::wait() {
  if (ending_) return *ending_;
  const int status = is_debugged_ ? 0 : reap(id_);
  if (WIFSIGNALED(status)) return ending_.emplace(Ending{.cause = EndCause::signalled, .code = WTERMSIG(status)});
  return ending_.emplace(Ending{.cause = EndCause::exited, .code = WEXITSTATUS(status)});
}

Ending StandIn::stop() {
  if (ending_) return *ending_;
  if (!is_debugged_) {
    ::kill(id_, SIGKILL);
    reap(id_);
  }
  return ending_.emplace(Ending{});
}

bool StandIn::was_interrupted() const {
  if (!ending_) return false;
  // A runtime that handles the signal, as Java does, exits with the status that a shell would give.
  if (ending_->cause == EndCause::exited) return ending_->code == 128 + SIGINT;
  return ending_->cause == EndCause::signalled && ending_->code == SIGINT;
}

}  // namespace arena::referee
