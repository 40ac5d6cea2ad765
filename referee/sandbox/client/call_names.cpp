#include "referee/sandbox/client/call_names.hpp"

#include <fmt/core.h>
#include <seccomp.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <memory>

#include "arena/core/text.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::referee {
namespace {

struct Purpose {
  std::string_view words;
  std::string_view calls;
};

constexpr std::array<Purpose, 10> purposes = {{
    {"using the network", "socket socketpair connect bind listen accept accept4 sendto sendmmsg"},
    {"starting another process", "fork vfork clone"},
    {"running another program", "execve execveat"},
    {"signalling another process", "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_open pidfd_send_signal"},
    {"inspecting another process", "ptrace process_vm_readv process_vm_writev pidfd_getfd kcmp prlimit64"},
    {"leaving its process group", "setsid setpgid"},
    {"changing files",
     "open openat mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat mknod "
     "mknodat chmod fchmod fchmodat chown fchown lchown fchownat truncate utime utimes utimensat setxattr fsetxattr"},
    {"leaving its folder", "chdir fchdir chroot"},
    {"sharing memory or messages", "shmget shmat msgget semget mq_open memfd_create add_key keyctl"},
    {"changing its user", "setuid setgid setreuid setregid setresuid setresgid"},
}};

}  // namespace

std::string describe_call(int number) {
  const std::unique_ptr<char, decltype(&std::free)> known(::seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, number),
                                                          &std::free);
  if (!known) return fmt::format("system call number {}", number);
  const std::string_view name = known.get();
  for (const Purpose& purpose : purposes) {
    if (std::ranges::count(split(purpose.calls), name) > 0) return fmt::format("{} ({})", purpose.words, name);
  }
  return fmt::format("the system call {}", name);
}

std::string with_calls_named(std::string log) {
  for (std::size_t at = 0; (at = log.find(host::denied_call_note, at)) != std::string::npos; ++at) {
    const std::size_t digits = at + host::denied_call_note.size();
    const std::size_t end = std::min(log.find('\n', digits), log.size());
    const std::optional<std::int64_t> number = parse_integer(std::string_view(log).substr(digits, end - digits));
    if (!number || *number < 0 || *number > INT_MAX) continue;
    log.replace(at, end - at, fmt::format("{}denied {}", host::note_prefix, describe_call(static_cast<int>(*number))));
  }
  return log;
}

}  // namespace arena::referee
