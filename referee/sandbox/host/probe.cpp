#include "referee/sandbox/host/probe.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>

#include "referee/sandbox/host/confine.hpp"
#include "referee/sandbox/host/landlock.hpp"
#include "referee/sandbox/host/proc_files.hpp"
#include "referee/sandbox/host/tracer.hpp"
#include "referee/sandbox/protocol/inheritance.hpp"
#include "referee/sandbox/protocol/messages.hpp"

namespace arena::host {
namespace {

int load_open_filter(bool notify) {
  const sock_filter allow_all = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  return load_filter(std::string(view_of(allow_all)), notify);
}

bool landlock_works() {
  const Descriptor ruleset = landlock_ruleset({.terms = {.profile = Profile::plugin}});
  return ruleset && enforce_landlock(ruleset) && ::open("/", O_RDONLY) < 0;
}

/// A broker must hand descriptors to a job, and read paths from its memory though it is not the job's parent.
bool broker_works() {
  char scope = '0';
  const Descriptor yama(::open("/proc/sys/kernel/yama/ptrace_scope", O_RDONLY));
  if ((yama && ::read(yama.get(), &scope, 1) != 1) || scope != '0') return false;
  if (!Descriptor(::open("/proc/self/mem", O_RDONLY))) return false;
  seccomp_notif_addfd for_no_call{};
  return ::ioctl(load_open_filter(true), SECCOMP_IOCTL_NOTIF_ADDFD, &for_no_call) < 0 && errno == ENOENT;
}

bool can_change_user() { return ::geteuid() == 0 && become_user(spare_user(::getpid())); }

/// With no more rights than a broker has.
bool tracer_works() {
  can_change_user();
  return drop_capabilities() && ::prctl(PR_SET_DUMPABLE, 1) == 0 && tracing_works();
}

/// It leaves this process unable to take more memory.
bool data_limit_works() {
  constexpr rlimit little{mebibyte, mebibyte};
  return ::setrlimit(RLIMIT_DATA, &little) == 0 &&
         ::mmap(nullptr, 2 * mebibyte, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED;
}

/// `spawn_helper` has asked for them.
bool addresses_are_fixed() {
  const int persona = current_persona();
  return (persona != -1 && (persona & ADDR_NO_RANDOMIZE) != 0) ||
         read_start(Descriptor(::open("/proc/sys/kernel/randomize_va_space", O_RDONLY))).front() == '0';
}

bool tried(bool (*works)()) {
  const pid_t child = ::fork();
  if (child == 0) ::_exit(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && works() ? 0 : 1);
  int status = 1;
  if (child < 0 || ::waitpid(child, &status, 0) != child) ::_exit(1);
  return status == 0;
}

}  // namespace

int probe_abilities() {
  ::signal(SIGCHLD, SIG_DFL);
  Abilities found{.filter = tried([] { return load_open_filter(false) == 0; }),
                  .landlock = tried(landlock_works),
                  .notify = tried([] { return load_open_filter(true) >= 0; }),
                  .broker = tried(broker_works),
                  .change_user = tried(can_change_user),
                  .fix_addresses = addresses_are_fixed()};
  found.trace = !found.broker && tried(tracer_works);
  found.limit_data = data_limit_works();
  return ::write(control_descriptor, &found, sizeof found) == sizeof found ? 0 : 1;
}

}  // namespace arena::host
