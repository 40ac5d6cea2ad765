#include "referee/sandbox/client/spawn.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/personality.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "referee/base/system/descriptor.hpp"
#include "referee/base/system/files.hpp"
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

}  // namespace

pid_t spawn_helper(const std::vector<std::string>& command, const std::vector<std::string>& environment, int control,
                   int output) {
  const std::vector<std::string> whole_environment = with_defaults(environment);
  const std::array<Descriptor, 4> streams = {lifted(-1), lifted(output), lifted(output), lifted(control)};
  // Whoever started the referee may have left SIGCHLD ignored, which would lose exit statuses.
  ::signal(SIGCHLD, SIG_DFL);
  ::signal(SIGPIPE, SIG_IGN);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (int number = 0; const Descriptor& stream : streams) {
    ::posix_spawn_file_actions_adddup2(&actions, stream.get(), number++);
  }
  ::posix_spawn_file_actions_addclosefrom_np(&actions, streams.size());
  ::posix_spawn_file_actions_addchdir_np(&actions, "/");

  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t signals;
  ::sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  ::sigfillset(&signals);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  // Python orders a set of plain objects by their addresses, and C++ a set of pointers. Where the machine allows it,
  // the helper and all its jobs inherit from this thread that addresses are not random.
  constexpr unsigned long only_ask = 0xffff'ffff;
  const int persona = ::personality(only_ask);
  if (persona != -1) ::personality(persona | ADDR_NO_RANDOMIZE);
  pid_t id = -1;
  const int error = ::posix_spawn(&id, command.front().c_str(), &actions, &attributes, pointers_to(command).data(),
                                  pointers_to(whole_environment).data());
  if (persona != -1) ::personality(persona);
  ::posix_spawn_file_actions_destroy(&actions);
  ::posix_spawnattr_destroy(&attributes);
  errno = error;
  if (error != 0) throw_system_error("cannot start " + command.front());
  return id;
}

int reap(pid_t child) {
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

}  // namespace arena::referee
