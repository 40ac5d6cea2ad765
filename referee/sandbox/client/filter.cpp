#include "referee/sandbox/client/filter.hpp"

#include <fcntl.h>
#include <linux/close_range.h>
#include <linux/filter.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>
#include <memory>
#include <span>

#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"
#include "referee/sandbox/client/warden.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::referee {
namespace {

// Calls that concern only the process itself and the descriptors that it has.
constexpr std::string_view own_business =
    "read write readv writev pread64 lseek fstat getdents64 dup dup2 dup3 recvmsg poll ppoll select "
    "pselect6 brk munmap mremap mprotect madvise futex set_robust_list rseq membarrier sched_yield sched_getaffinity "
    "getcpu rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending sigaltstack "
    "restart_syscall pause alarm setitimer getitimer nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday "
    "time times getrusage getrlimit getrandom getpid gettid getppid getuid geteuid getgid getegid getcwd uname sysinfo "
    "exit exit_group";

// What loaders and language runtimes need as well. Of the calls here that take a path, none reads or changes a file.
constexpr std::string_view runtime_business =
    "execve arch_prctl set_tid_address stat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink "
    "readlinkat getdents chdir fchdir pwrite64 preadv pwritev ftruncate fsync fdatasync fadvise64 msync mincore pipe "
    "pipe2 eventfd eventfd2 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 "
    "timerfd_create timerfd_settime timer_settime timer_gettime timer_delete sendto recvfrom shutdown "
    "getsockname getpeername getsockopt wait4 waitid getgroups getresuid getresgid getpgrp sched_getparam "
    "sched_getscheduler sched_get_priority_max sched_get_priority_min";

// Landlock keeps these to the scratch folder.
constexpr std::string_view folder_changes = "unlink unlinkat rmdir rename renameat renameat2";

// Libraries try these and do without, so they fail quietly. The first two pass their flags where no filter sees them.
constexpr std::string_view done_without =
    "clone3 openat2 get_mempolicy set_mempolicy mbind pkey_alloc capget io_uring_setup sendfile copy_file_range";
constexpr std::string_view refused_quietly =
    "sched_setaffinity sched_setscheduler sched_setparam setpriority getpriority mlock mlockall munlock flock "
    "personality";

scmp_arg_cmp equals(unsigned argument, scmp_datum_t value) { return {argument, SCMP_CMP_EQ, value, 0}; }

scmp_arg_cmp masked(unsigned argument, scmp_datum_t mask, scmp_datum_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

/// What no rule covers is trapped.
class Rules {
 public:
  Rules() {
    if (!context_) throw std::bad_alloc();
    // Another architecture's numbers mean other calls.
    ::seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
    // As a binary tree, the program loads faster, since the kernel runs it for every call number.
    ::seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2);
  }

  void allow(std::string_view calls, std::initializer_list<scmp_arg_cmp> when = {}) {
    add(SCMP_ACT_ALLOW, calls, when);
  }
  void fail(std::string_view calls, int error, std::initializer_list<scmp_arg_cmp> when = {}) {
    add(SCMP_ACT_ERRNO(error), calls, when);
  }

  void end_process(std::string_view calls, std::initializer_list<scmp_arg_cmp> when) {
    add(SCMP_ACT_KILL_PROCESS, calls, when);
  }

  /// With `denial` in place of the trap.
  std::string program(std::uint32_t denial) const {
    Pipe pipe;
    check(::seccomp_export_bpf(context_.get(), pipe.write_end.get()));
    std::string bytes(BPF_MAXINSNS * sizeof(sock_filter), '\0');
    const ssize_t size = ::read(pipe.read_end.get(), bytes.data(), bytes.size());
    if (size <= 0) throw_system_error("cannot make the seccomp filter");
    bytes.resize(size);
    for (sock_filter& step : std::span(reinterpret_cast<sock_filter*>(bytes.data()), size / sizeof(sock_filter))) {
      if (step.code == (BPF_RET | BPF_K) && step.k == SCMP_ACT_TRAP) step.k = denial;
    }
    return bytes;
  }

 private:
  static void check(int result) {
    if (result != 0) throw std::system_error(-result, std::generic_category(), "cannot make the seccomp filter");
  }

  void add(std::uint32_t action, std::string_view calls, std::initializer_list<scmp_arg_cmp> when) {
    for (const std::string_view name : split(calls)) {
      // Negative for a call that this architecture lacks.
      const int number = ::seccomp_syscall_resolve_name(std::string(name).c_str());
      if (number >= 0) check(::seccomp_rule_add_array(context_.get(), action, number, when.size(), when.begin()));
    }
  }

  /// The library refuses actions that the kernel does not own to. gVisor owns to none, and ends a thread where it is
  /// told to end a process, which serves.
  static scmp_filter_ctx new_context() {
    constexpr unsigned level_that_ends_processes = 3;
    static const int raised = ::seccomp_api_set(std::max(::seccomp_api_get(), level_that_ends_processes));
    check(raised);
    return ::seccomp_init(SCMP_ACT_TRAP);
  }

  std::unique_ptr<void, decltype(&::seccomp_release)> context_{new_context(), &::seccomp_release};
};

/// The kernel ignores the upper half of the argument, so a signal is told by these.
constexpr scmp_datum_t signal_bits = 0x3f;

/// Allows each signal but the `excepted`, whose bits below `bit` are all `low_bits`.
void allow_signals(Rules& rules, std::string_view call, unsigned argument, const std::vector<int>& excepted,
                   scmp_datum_t bit = 1, scmp_datum_t low_bits = 0) {
  if (excepted.empty())
    return rules.allow(call, {equals(0, host::own_id_placeholder), masked(argument, bit - 1, low_bits)});
  if (bit > signal_bits) return;
  for (const scmp_datum_t value : {scmp_datum_t{0}, bit}) {
    std::vector<int> alike = excepted;
    std::erase_if(alike, [&](int signal) { return (signal & bit) != value; });
    allow_signals(rules, call, argument, alike, bit << 1, low_bits | value);
  }
}

/// A SIGKILL ends it as a SIGSYS instead, so that a SIGKILL is known to have come from outside. A SIGCONT that is on
/// its way as a seat is held would undo that.
void allow_signalling_itself(Rules& rules, bool has_rivals) {
  const scmp_arg_cmp itself = equals(0, host::own_id_placeholder);
  for (const auto& [call, signal] : {std::pair{"kill", 1U}, std::pair{"tgkill", 2U}}) {
    allow_signals(rules, call, signal, has_rivals ? std::vector{SIGKILL, SIGCONT} : std::vector{SIGKILL});
    if (has_rivals) rules.fail(call, EPERM, {itself, masked(signal, signal_bits, SIGCONT)});
    rules.end_process(call, {itself, masked(signal, signal_bits, SIGKILL)});
  }
}

void add_limit_rules(Rules& rules, Profile profile) {
  rules.fail("setrlimit", EPERM);
  if (profile == Profile::compiler) return rules.allow("prlimit64", {equals(0, 0)});
  rules.allow("prlimit64", {equals(0, 0), equals(2, 0)});
  for (int resource = 0; resource < RLIM_NLIMITS; ++resource) {
    // Programs often ask for all the stack or files that they may have, or for no core. That is so already.
    const int error = resource == RLIMIT_STACK || resource == RLIMIT_NOFILE || resource == RLIMIT_CORE ? 0 : EPERM;
    rules.fail("prlimit64", error, {equals(0, 0), equals(1, resource), {2, SCMP_CMP_NE, 0, 0}});
  }
}

void add_common_rules(Rules& rules) {
  rules.allow(own_business);
  rules.fail(done_without, ENOSYS);
  rules.fail(refused_quietly, EPERM);
  rules.allow("prctl", {equals(0, PR_SET_NAME)});
  rules.allow("prctl", {equals(0, PR_GET_NAME)});
  // PR_SET_VMA, with which a new Node names its memory. Many kernels lack it, and so do older headers.
  rules.fail("prctl", EINVAL, {equals(0, 0x53564d41)});
  // These two kinds of memory are not counted as data, and shared pages can be hidden from the resident size.
  rules.allow("mmap", {masked(3, MAP_SHARED | MAP_GROWSDOWN, 0)});
  rules.allow("mmap", {masked(3, MAP_SHARED | MAP_GROWSDOWN | MAP_ANONYMOUS, MAP_SHARED)});
  rules.fail("mmap", ENOMEM, {masked(3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS)});
  // Not F_SETOWN or its like, which would have the kernel signal another process, and no locks, which others can see.
  rules.allow("fcntl", {{1, SCMP_CMP_LE, F_SETFL, 0}});
  rules.allow("fcntl", {equals(1, F_DUPFD_CLOEXEC)});
  for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
    rules.allow("ioctl", {equals(1, request)});
  }
  // TCGETS2, which `isatty` uses from glibc 2.42. Its own macro needs a header that clashes with <termios.h>.
  rules.allow("ioctl", {equals(1, _IOC(_IOC_READ, 'T', 0x2A, 44U))});
  // The C library asks a local daemon about users' names, and falls back on files.
  rules.fail("socket", EACCES, {equals(0, AF_UNIX)});
}

void allow_threads(Rules& rules) {
  constexpr scmp_datum_t thread = CLONE_THREAD | CLONE_VM | CLONE_FILES;
  rules.allow("clone", {masked(0, thread, thread)});
}

void allow_processes(Rules& rules) {
  constexpr scmp_datum_t namespaces =
      CLONE_NEWNS | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;
  rules.allow("fork vfork");
  rules.allow("clone", {masked(0, namespaces | CLONE_PARENT, 0)});
}

/// To run a file that it cannot read would close a process to its warden.
void allow_creating(Rules& rules, std::string_view call, scmp_arg_cmp when, unsigned mode) {
  rules.allow(call, {when, masked(mode, S_IRUSR, S_IRUSR)});
  rules.allow(call, {when, masked(mode, S_IXUSR, 0)});
}

void allow_opening(Rules& rules, bool for_writing) {
  for (const auto& [call, flags] : {std::pair{"open", 1U}, std::pair{"openat", 2U}}) {
    // Early Landlock misses truncation by a read-only open, and a nameless file would escape the scratch folder's cap.
    constexpr scmp_datum_t nameless = O_TMPFILE & ~O_DIRECTORY;
    if (!for_writing) {
      rules.allow(call, {masked(flags, O_ACCMODE | O_CREAT | O_TRUNC | nameless, O_RDONLY)});
      continue;
    }
    for (const int access : {O_RDONLY, O_WRONLY, O_RDWR}) {
      const scmp_datum_t checked = O_ACCMODE | O_CREAT | nameless | (access == O_RDONLY ? O_TRUNC : 0);
      rules.allow(call, {masked(flags, checked, access)});
      allow_creating(rules, call, masked(flags, checked, access | O_CREAT), flags + 1);
    }
    rules.fail(call, EOPNOTSUPP, {masked(flags, nameless, nameless)});
  }
  if (for_writing) allow_creating(rules, "creat", {0, SCMP_CMP_NE, 0, 0}, 1);
}

void add_file_rules(Rules& rules, Profile profile, FileGuard guard) {
  if (guard == FileGuard::landlock) {
    allow_opening(rules, true);
    rules.allow(folder_changes);
    // A folder that its owner cannot list could be neither measured nor removed.
    rules.allow("mkdir", {masked(1, 0700, 0700)});
    rules.allow("mkdirat", {masked(2, 0700, 0700)});
  } else if (guard != FileGuard::broker && guard != FileGuard::tracer) {
    // With nothing to keep it to its scratch folder, only the compiler, which is not the agent's code, may write.
    if (guard == FileGuard::second_user) allow_opening(rules, profile == Profile::compiler);
    rules.fail(folder_changes, EACCES);
  }
  rules.fail("chmod fchmod fchmodat fallocate", EPERM);
  rules.allow("umask", {masked(0, 0700, 0)});
}

void add_descriptor_rules(Rules& rules, bool traced) {
  if (!traced) {
    rules.allow("close sendmsg");
    // A thread with descriptors of its own could hide files from the scratch folder's cap.
    return rules.allow("close_range", {masked(2, CLOSE_RANGE_UNSHARE, 0)});
  }
  // So could a socket, on kernels that need a tracer.
  rules.fail("sendmsg", EPERM);
  // A program that closes all that it has inherited could open nothing more. It is told that this worked, since the C
  // library would otherwise go on trying for ever.
  rules.fail("close_range", 0);
  rules.fail("close", EBADF, {equals(0, host::delivery_descriptor)});
  rules.allow("close", {{0, SCMP_CMP_NE, host::delivery_descriptor, 0}});
}

}  // namespace

std::string seccomp_program(Profile profile, bool has_rivals, const Mechanisms& mechanisms) {
  Rules rules;
  add_common_rules(rules);
  allow_signalling_itself(rules, has_rivals);
  add_limit_rules(rules, profile);
  if (profile == Profile::compiler) {
    allow_processes(rules);
  } else {
    allow_threads(rules);
  }
  if (profile == Profile::plugin) {
    rules.allow("close sendmsg");
    // Its host turns trapped file calls into requests to the broker. No file that it can reach is a link.
    rules.fail("statx faccessat2", ENOSYS);
    rules.fail("readlink readlinkat", EINVAL);
    return rules.program(SCMP_ACT_TRAP);
  }
  rules.allow(runtime_business);
  const bool traced = mechanisms.file_guard() == FileGuard::tracer;
  if (has_rivals) {
    // Such a timer can send SIGCONT, and names its signal where no filter sees it.
    rules.fail("timer_create", EPERM);
  } else if (traced || !mechanisms.notifications) {
    rules.allow("timer_create");
  }
  add_descriptor_rules(rules, traced);
  // A datagram pair could send to any socket that has a name.
  rules.allow("socketpair", {equals(0, AF_UNIX), masked(1, 0xf, SOCK_STREAM)});
  // Rust's compiler starts its linker over such a pair, which can no more send elsewhere than a stream can.
  if (profile == Profile::compiler) rules.allow("socketpair", {equals(0, AF_UNIX), masked(1, 0xf, SOCK_SEQPACKET)});
  add_file_rules(rules, profile, mechanisms.file_guard());
  if (traced) return rules.program(SCMP_ACT_TRACE(0));
  return rules.program(mechanisms.notifications ? SCMP_ACT_NOTIFY : SCMP_ACT_ERRNO(EPERM));
}

}  // namespace arena::referee
