#include "referee/sandbox/host/confine.hpp"

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <linux/securebits.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "referee/sandbox/host/landlock.hpp"
#include "referee/sandbox/host/tracer.hpp"
#include "referee/sandbox/protocol/inheritance.hpp"
#include "referee/sandbox/protocol/messages.hpp"

namespace arena::host {
namespace {

void job_needs(bool done, const char* doing) {
  if (done) return;
  ::dprintf(STDERR_FILENO, "cannot %s: %s", doing, std::strerror(errno));
  send_message(line_descriptor, {view_of(SetupMessage{SetupMessage::Kind::failed})});
  ::_exit(1);
}

void take_descriptors(JobDescriptors wanted) {
  if (wanted[STDIN_FILENO] < 0) wanted[STDIN_FILENO] = ::open("/dev/null", O_RDONLY);
  const int count = static_cast<int>(wanted.size());
  for (int& source : wanted) {
    if (source >= 0 && source < count) source = ::fcntl(source, F_DUPFD, count);
  }
  for (int number = count - 1; number >= 0; --number) {
    if (wanted[number] >= 0) {
      job_needs(::dup2(wanted[number], number) == number, "give the agent its streams");
    } else {
      // The number stays taken, so that nothing opened later is mistaken for a stream.
      ::dup2(wanted[STDIN_FILENO], number);
    }
  }
  job_needs(close_from(count), "close the warden's descriptors");
}

/// Opening /dev/stdin or its like opens a pipe anew, at whichever end its mode allows. So a job may have its own ends,
/// whatever its user, and no others: it could read its log away from under its warden.
void let_own_ends_reopen() {
  for (int number = 0; number < line_descriptor; ++number) {
    struct stat status{};
    if (::fstat(number, &status) != 0 || !S_ISFIFO(status.st_mode)) continue;
    ::fchmod(number, (::fcntl(number, F_GETFL) & O_ACCMODE) == O_RDONLY ? 0444 : 0222);
  }
}

/// Returns the limit that was set, which is lower if the machine's own is tighter still.
rlim_t set_limit(int resource, rlim_t soft, rlim_t hard) {
  rlimit limit{soft, hard};
  if (::setrlimit(resource, &limit) == 0) return soft;
  ::getrlimit(resource, &limit);
  limit.rlim_cur = std::min(soft, limit.rlim_max);
  job_needs(::setrlimit(resource, &limit) == 0, "set a limit");
  return limit.rlim_cur;
}

rlim_t set_limit(int resource, rlim_t value) { return set_limit(resource, value, value); }

void tell_if_short(rlim_t given, rlim_t promised, Hindrance hindrance) {
  if (given >= promised) return;
  send_message(line_descriptor, {view_of(SetupMessage{SetupMessage::Kind::short_of_limit, 0, hindrance})});
}

void grant(int resource, rlim_t value, Hindrance if_short) {
  tell_if_short(set_limit(resource, value), value, if_short);
}

/// The warden judges an agent's time and memory; the kernel's limits lie beyond, as a backstop. A compiler has several
/// processes, which only the kernel sees.
void set_limits(const Order& order, const Limits& limits) {
  const bool compiler = order.terms.profile == Profile::compiler;
  const auto seconds = static_cast<rlim_t>(std::ceil(limits.cpu_seconds));
  // The kernel counts by sampling, and under load may charge a process many times what it used.
  const rlim_t backstop = compiler ? seconds : 20 * (seconds + 1);
  tell_if_short(
      order.terms.reused ? set_limit(RLIMIT_CPU, RLIM_INFINITY) : set_limit(RLIMIT_CPU, backstop, backstop + 1),
      compiler ? seconds : seconds + 1, Hindrance::low_cpu_limit);

  // Thread stacks and heaps that are reserved but not used count as data, and runtimes reserve more addresses still.
  const rlim_t data_bytes = (limits.memory_mib + (compiler ? 0 : 512)) * mebibyte;
  if (!order.terms.sanitized) grant(RLIMIT_DATA, data_bytes, Hindrance::low_memory_limit);
  tell_if_short(set_limit(RLIMIT_AS, RLIM_INFINITY), 2 * data_bytes, Hindrance::low_memory_limit);
  if (!compiler) grant(RLIMIT_STACK, stack_bytes, Hindrance::low_stack_limit);
  // At 0, a core is still piped to a crash reporter; 1 stops that too.
  set_limit(RLIMIT_CORE, 1);

  const rlim_t file_bytes = order.terms.scratch_mib * mebibyte;
  tell_if_short(set_limit(RLIMIT_FSIZE, order.confined() ? file_bytes : RLIM_INFINITY),
                order.scratch.empty() ? 0 : file_bytes, Hindrance::low_file_size_limit);
  if (!order.confined()) return;
  grant(RLIMIT_NOFILE, most_open_files, Hindrance::low_open_file_limit);
  // Only a backstop, which gVisor refuses: it has a cap of its own on queued signals.
  constexpr rlimit queued_signals{1024, 1024};
  ::setrlimit(RLIMIT_SIGPENDING, &queued_signals);
  if (order.terms.change_user) set_limit(RLIMIT_NPROC, rlim_t{2} * most_threads);
}

/// Where the machine has less memory than a compiler may use, the kernel is to kill the compiler and not the referee.
void volunteer_for_oom_kill() {
  const Descriptor score(::open("/proc/self/oom_score_adj", O_WRONLY));
  ::dprintf(score.get(), "1000");
}

void drop_privileges(const Order& order, uid_t user) {
  if (order.terms.change_user) {
    job_needs(become_user(user), "give up root");
    // Or its own entries in /proc would stay root's.
    if (order.terms.profile != Profile::plugin) ::prctl(PR_SET_DUMPABLE, 1);
  }
  // Or a root that runs a program would be offered its capabilities again, and its addresses would be random.
  if (!order.terms.change_user) ::prctl(PR_SET_SECUREBITS, SECBIT_NOROOT | SECBIT_NOROOT_LOCKED);
  job_needs(drop_capabilities(), "give up capabilities");
  job_needs(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "give up new privileges");
}

void restrict_calls(const Order& order) {
  const int listener = load_filter(order.filter, order.terms.notify);
  job_needs(listener >= 0, "load the seccomp filter");
  if (!order.terms.notify) return;
  job_needs(send_message(line_descriptor, {view_of(SetupMessage{SetupMessage::Kind::listener})}, {&listener, 1}),
            "reach the broker");
  ::close(listener);
}

void take_place(const Order& order, const JobDescriptors& descriptors) {
  take_descriptors(descriptors);
  if (!order.plugin.empty()) job_needs(::open(order.plugin.c_str(), O_RDONLY) == plugin_descriptor, "open the plugin");
  if (!order.folder.empty()) job_needs(::chdir(order.folder.c_str()) == 0, "enter the agent's folder");
  for (const std::string& entry : order.environment) ::putenv(const_cast<char*>(entry.c_str()));
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
}

[[noreturn]] void run_command(const Order& order) {
  std::vector<char*> words = referee::pointers_to(order.command);
  if (!order.alias.empty()) words[0] = const_cast<char*>(order.alias.c_str());
  ::signal(SIGPIPE, SIG_DFL);
  ::signal(SIGXFSZ, SIG_DFL);
  ::fcntl(line_descriptor, F_SETFD, FD_CLOEXEC);
  ::execv(order.command[0].c_str(), words.data());
  // Not by `sendmsg`, which a traced job is denied.
  const SetupMessage failure{SetupMessage::Kind::not_started, errno};
  ::send(line_descriptor, &failure, sizeof failure, MSG_NOSIGNAL);
  ::_exit(127);
}

}  // namespace

uid_t spare_user(pid_t warden) {
  // Above the ranges that distributions give to users and containers.
  constexpr uid_t high_ids = 0x7000'0000;
  constexpr uid_t low_ids = 40'000;
  constexpr uid_t low_id_count = 20'000;
  std::array<char, 128> map{};
  const Descriptor file(::open("/proc/self/uid_map", O_RDONLY | O_CLOEXEC));
  const bool all_mapped =
      !file || (::read(file.get(), map.data(), map.size() - 1) > 0 && std::strstr(map.data(), "4294967295") != nullptr);
  return all_mapped ? high_ids + warden : low_ids + warden % low_id_count;
}

bool become_user(uid_t user) {
  return ::setgroups(0, nullptr) == 0 && ::setresgid(user, user, user) == 0 && ::setresuid(user, user, user) == 0;
}

bool drop_capabilities() {
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  return ::syscall(SYS_capset, &header, none.data()) == 0;
}

int load_filter(std::string program, bool notify) {
  const std::span instructions(reinterpret_cast<sock_filter*>(program.data()), program.size() / sizeof(sock_filter));
  const pid_t own_id = ::getpid();
  for (sock_filter& instruction : instructions) {
    if (instruction.k == own_id_placeholder) instruction.k = own_id;
  }
  const sock_fprog filter{static_cast<unsigned short>(instructions.size()), instructions.data()};
  const unsigned long flags = notify ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0;
  // Older kernels otherwise slow a filtered process down, which would show in its CPU time.
  const long result = ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter);
  if (result >= 0 || notify) return static_cast<int>(result);
  return ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

void enter_job(const Order& order, const Limits& limits, const JobDescriptors& descriptors, pid_t warden, uid_t user) {
  ::setpgid(0, 0);
  take_place(order, descriptors);
  if (order.confined() && order.terms.profile != Profile::plugin) let_own_ends_reopen();
  ::umask(022);

  const Descriptor ruleset = order.terms.landlock ? landlock_ruleset(order) : Descriptor();
  job_needs(ruleset || !order.terms.landlock, "make the Landlock rules");
  set_limits(order, limits);
  if (order.terms.profile == Profile::compiler) volunteer_for_oom_kill();
  if (order.confined()) drop_privileges(order, user);
  // After the change of user, which clears it.
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != warden) ::_exit(1);
  if (ruleset) job_needs(enforce_landlock(ruleset), "enforce the Landlock rules");
  if (order.terms.trace) job_needs(submit_to_tracer(warden), "be traced by the broker");
  if (order.confined()) restrict_calls(order);

  if (!order.command.empty()) run_command(order);
  if (order.terms.profile == Profile::plugin) {
    send_message(line_descriptor, {view_of(SetupMessage{})});
  } else {
    ::close(line_descriptor);
  }
}

void become_job(const Order& order, const JobDescriptors& descriptors) {
  take_place(order, descriptors);
  if (order.command.empty()) return;
  ::execv(order.command[0].c_str(), referee::pointers_to(order.command).data());
  ::perror(order.command[0].c_str());
  ::_exit(127);
}

}  // namespace arena::host
