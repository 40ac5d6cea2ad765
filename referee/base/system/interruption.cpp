#include "referee/base/system/interruption.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <cstring>

namespace arena::referee {
namespace {

constexpr unsigned grace_seconds = 2;
constexpr int by_signal = 128;

// A signal handler can reach nothing but globals.
std::atomic<int> received = 0;
std::atomic<bool> deferred = false;
std::array<std::atomic<const char*>, 4> doomed_prefixes;

void on_signal(int number) {
  int none = 0;
  if (!received.compare_exchange_strong(none, number) || !deferred) end_by_interruption();
  ::alarm(grace_seconds);
}

void handle(int number, bool even_if_ignored) {
  struct sigaction action{};
  ::sigaction(number, nullptr, &action);
  if (action.sa_handler == SIG_IGN && !even_if_ignored) return;
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART | SA_NODEFER;
  ::sigaction(number, &action, nullptr);
}

}  // namespace

void catch_interruptions() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) handle(number, false);
}

void defer_interruptions() {
  deferred = true;
  // `nohup` is obeyed.
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGALRM}) handle(number, number != SIGHUP);
}

bool interrupted() { return received != 0; }

void end_by_interruption() { end_abruptly(by_signal + received); }

void end_abruptly(int status) {
  ::alarm(0);
  sigset_t none;
  ::sigemptyset(&none);
  ::pthread_sigmask(SIG_SETMASK, &none, nullptr);
  if (doomed_prefixes.front() != nullptr) {
    // Becoming a shell stops all threads at once, so none of them sees an agent's files vanish and blames the agent.
    constexpr const char* script =
        R"(for prefix; do rm -rf -- "$prefix"* 2>&-; done; [ "$0" -gt 128 ] && kill -$(($0 - 128)) $$; exit "$0")";
    std::array<char, 8> digits{};
    std::to_chars(digits.begin(), digits.end() - 1, status);
    std::array<const char*, 5 + doomed_prefixes.size()> words = {"sh", "-c", script, digits.data()};
    std::ranges::copy(doomed_prefixes, words.begin() + 4);
    const std::array<const char*, 2> environment = {"PATH=/usr/bin:/bin"};
    ::execve("/bin/sh", const_cast<char* const*>(words.data()), const_cast<char* const*>(environment.data()));
  }
  if (status > by_signal) {
    std::signal(status - by_signal, SIG_DFL);
    std::raise(status - by_signal);
  }
  ::_exit(status);
}

void remove_at_abrupt_end(const std::string& prefix) {
  auto* const free = std::ranges::find(doomed_prefixes, nullptr, [](const auto& entry) { return entry.load(); });
  if (free != doomed_prefixes.end()) *free = ::strdup(prefix.c_str());
}

}  // namespace arena::referee
