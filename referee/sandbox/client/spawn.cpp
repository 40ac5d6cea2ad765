#include "referee/sandbox/client/spawn.hpp"

#include <fcntl.h>
#include <sys/personality.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>

#include "referee/base/system/descriptor.hpp"
#include "referee/base/system/files.hpp"
#include "referee/sandbox/protocol/inheritance.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::referee {
namespace {

std::vector<std::string> with_defaults(std::vector<std::string> environment) {
  for (const std::string_view entry : {"PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8"}) {
    const std::string_view name = entry.substr(0, entry.find('=') + 1);
    if (std::ranges::none_of(environment, [&](const std::string& given) { return given.starts_with(name); })) {
      environment.emplace_back(entry);
    }
  }
  return environment;
}

/// A copy above the numbers that the child is given, so that placing one cannot overwrite another.
Descriptor lifted(int descriptor) {
  const Descriptor nothing(descriptor < 0 ? ::open("/dev/null", O_RDWR | O_CLOEXEC) : -1);
  if (descriptor < 0 && !nothing) throw_system_error("cannot start a helper");
  Descriptor copy(::fcntl(nothing ? nothing.get() : descriptor, F_DUPFD_CLOEXEC, host::control_descriptor + 1));
  if (!copy) throw_system_error("cannot start a helper");
  return copy;
}

/// The child's side. Returns only if it fails, with the `errno`.
int become_helper(const std::array<Descriptor, 4>& streams, char* const* words, char* const* variables) {
  const struct sigaction usual{};
  for (int signal = 1; signal < NSIG; ++signal) ::sigaction(signal, &usual, nullptr);
  for (int number = 0; const Descriptor& stream : streams) {
    if (::dup2(stream.get(), number++) < 0) return errno;
  }
  if (!host::close_from(static_cast<int>(streams.size()))) return errno;
  if (::setpgid(0, 0) != 0 || ::chdir("/") != 0) return errno;
  // Python orders a set of plain objects by their addresses, and C++ a set of pointers. Where the machine allows it,
  // the helper and all its jobs inherit that addresses are not random.
  if (const int persona = host::current_persona(); persona != -1) ::personality(persona | ADDR_NO_RANDOMIZE);
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  ::execve(words[0], words, variables);
  return errno;
}

}  // namespace

pid_t spawn_helper(const std::vector<std::string>& command, const std::vector<std::string>& environment, int control,
                   int output) {
  const std::vector<std::string> whole_environment = with_defaults(environment);
  const std::array<Descriptor, 4> streams = {lifted(-1), lifted(output), lifted(output), lifted(control)};
  // Whoever started the referee may have left SIGCHLD ignored, which would lose exit statuses.
  ::signal(SIGCHLD, SIG_DFL);
  ::signal(SIGPIPE, SIG_IGN);

  const auto words = pointers_to(command);
  const auto variables = pointers_to(whole_environment);

  // No handler of ours may run in the child, which shares our memory.
  sigset_t all;
  sigset_t before;
  ::sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, &before);
  volatile int error = 0;
  // NOLINTBEGIN(*fork,*unsafe-functions): posix_spawn does the same, but can close descriptors only from glibc 2.34.
  const pid_t id = ::vfork();
  if (id == 0) {
    error = become_helper(streams, words.data(), variables.data());
    ::_exit(1);
  }
  // NOLINTEND(*fork,*unsafe-functions)
  if (id < 0) error = errno;
  ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (id > 0 && error != 0) reap(id);
  errno = error;
  if (error != 0) throw_system_error("cannot start " + command.front());
  return id;
}

void exec_on_terminal(const std::vector<std::string>& command, const std::vector<std::string>& environment,
                      int control) {
  ::dup2(lifted(control).get(), host::control_descriptor);
  for (const int number : {SIGPIPE, SIGXFSZ}) ::signal(number, SIG_DFL);
  if (::chdir("/") == 0) {
    ::execve(command.front().c_str(), pointers_to(command).data(), pointers_to(with_defaults(environment)).data());
  }
  ::perror(command.front().c_str());
  ::_exit(127);
}

int reap(pid_t child) {
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

}  // namespace arena::referee
