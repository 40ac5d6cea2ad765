#include "referee/sandbox/host/probe.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>

#include "referee/sandbox/host/confine.hpp"
#include "referee/sandbox/host/landlock.hpp"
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

int tried(Ability ability, bool (*works)()) {
  const pid_t child = ::fork();
  if (child == 0) ::_exit(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && works() ? 0 : 1);
  int status = 1;
  if (child < 0 || ::waitpid(child, &status, 0) != child) ::_exit(0);
  return status == 0 ? ability : 0;
}

}  // namespace

int probe_abilities() {
  ::signal(SIGCHLD, SIG_DFL);
  return probed | tried(can_filter, [] { return load_open_filter(false) == 0; }) |
         tried(can_notify, [] { return load_open_filter(true) >= 0; }) | tried(can_landlock, landlock_works) |
         tried(can_broker, broker_works) |
         tried(can_change_user, [] { return ::geteuid() == 0 && become_user(spare_user(::getpid())); });
}

}  // namespace arena::host
