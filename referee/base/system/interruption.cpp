#include "referee/base/system/interruption.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace arena::referee {
namespace {

constexpr unsigned grace_seconds = 2;

/// A signal handler can reach nothing but a global.
std::atomic<int> received = 0;

void on_signal(int number) {
  if (received != 0) end_by_interruption();
  received = number;
  ::alarm(grace_seconds);
}

}  // namespace

void defer_interruptions() {
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART | SA_NODEFER;
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGALRM}) {
    struct sigaction before{};
    ::sigaction(number, nullptr, &before);
    const bool under_nohup = number == SIGHUP && before.sa_handler == SIG_IGN;
    if (!under_nohup) ::sigaction(number, &action, nullptr);
  }
}

bool interrupted() { return received != 0; }

void end_by_interruption() {
  std::signal(received, SIG_DFL);
  std::raise(received);
  ::_exit(128 + received);
}

}  // namespace arena::referee
