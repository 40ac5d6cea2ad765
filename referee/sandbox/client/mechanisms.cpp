#include "referee/sandbox/client/mechanisms.hpp"

#include <sys/stat.h>

#include "arena/core/errors.hpp"
#include "referee/base/system/files.hpp"
#include "referee/sandbox/client/spawn.hpp"
#include "referee/sandbox/client/warden.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::referee {
namespace {

Mechanisms probe() {
  const std::string program = Warden::host_program();
  Pipe answer;
  reap(spawn_helper({program, "--probe"}, {}, answer.write_end.get(), STDERR_FILENO));
  answer.write_end.reset();
  host::Abilities can;
  if (::read(answer.read_end.get(), &can, sizeof can) != sizeof can) {
    throw std::runtime_error("the sandbox's helper does not run: " + program);
  }
  const bool switched_off = environment_variable("ARENA_LANDLOCK") == "off";
  return {.seccomp = can.filter,
          .landlock = can.landlock && !switched_off,
          .landlock_switched_off = switched_off,
          .notifications = can.notify,
          .broker = can.broker,
          .tracer = can.trace,
          .second_user = can.change_user,
          .data_limit = can.limit_data,
          .fixed_addresses = can.fix_addresses};
}

}  // namespace

const Mechanisms& Mechanisms::of_this_machine() {
  static const Mechanisms found = [] {
    const Mechanisms probed = probe();
    // Here only their permissions keep agents from the files that the referee is about to make.
    if (probed.file_guard() == FileGuard::second_user) ::umask(::umask(S_IRWXO) | S_IRWXO);
    return probed;
  }();
  return found;
}

FileGuard Mechanisms::file_guard() const {
  if (!seccomp) return FileGuard::none;
  if (landlock) return FileGuard::landlock;
  if (broker) return FileGuard::broker;
  if (tracer) return FileGuard::tracer;
  return second_user ? FileGuard::second_user : FileGuard::none;
}

std::string Mechanisms::summary() const {
  std::string names = "rlimits";
  if (seccomp) names += ", seccomp";
  if (landlock) names += ", landlock";
  if (file_guard() == FileGuard::broker) names += ", broker";
  if (file_guard() == FileGuard::tracer) names += ", tracer";
  if (second_user) names += ", uid";
  return names;
}

void Mechanisms::require_seccomp() const {
  if (seccomp) return;
  throw InputError(
      "agents cannot be confined here, as this machine has no seccomp filters (see 'arena doctor'); "
      "if you trust every agent, add --no-sandbox");
}

}  // namespace arena::referee
