#include "referee/sandbox/host/traps.hpp"

#include <fcntl.h>
#include <sys/syscall.h>
#include <ucontext.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <exception>
#include <mutex>
#include <new>

#include "referee/sandbox/host/broker.hpp"
#include "referee/sandbox/host/confine.hpp"

namespace arena::host {
namespace {

/// Signal handlers take no context, so this is the host's one piece of static state.
struct {
  const char* plugin = "";
  std::uintptr_t stack_top = 0;
  /// One request at a time is on the line.
  std::mutex line;
} trap_state;

/// The registers of an interrupted system call.
class Call {
 public:
  explicit Call(void* context) : machine_(static_cast<ucontext_t*>(context)->uc_mcontext) {}

#if defined(__x86_64__)
  long argument(int index) const { return machine_.gregs[std::array{REG_RDI, REG_RSI, REG_RDX, REG_R10}[index]]; }
  void set_result(long value) { machine_.gregs[REG_RAX] = value; }
  std::uintptr_t stack_pointer() const { return machine_.gregs[REG_RSP]; }
#elif defined(__aarch64__)
  long argument(int index) const { return static_cast<long>(machine_.regs[index]); }
  void set_result(long value) { machine_.regs[0] = value; }
  std::uintptr_t stack_pointer() const { return machine_.sp; }
#else
#error "The plugin host knows the registers of x86-64 and AArch64 only."
#endif

  int number(int index) const { return static_cast<int>(argument(index)); }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a register holds it.
  const char* text(int index) const { return reinterpret_cast<const char*>(argument(index)); }

 private:
  mcontext_t& machine_;
};

// As system calls do, these return minus an `errno` if they fail.

long open_file(int folder, const char* path, int flags, bool quiet) {
  if (path == nullptr) return -EFAULT;
  if (std::strcmp(path, trap_state.plugin) == 0) return ::fcntl(plugin_descriptor, F_DUPFD_CLOEXEC, 0);
  const std::lock_guard lock(trap_state.line);
  const std::span<const int> start(&folder, folder >= 0 ? 1 : 0);
  int error = 0;
  Passed passed;
  if (!send_message(line_descriptor, {view_of(OpenRequest{flags, quiet}), path}, start) ||
      receive_message(line_descriptor, space_of(error), {}, &passed) < 0) {
    return -EACCES;
  }
  if (error != 0) return -error;
  return passed[0] ? passed[0].release() : -EMFILE;
}

long stat_file(int folder, const char* path, long status) {
  if (path == nullptr || *path == '\0') return ::syscall(SYS_fstat, folder, status) == 0 ? 0 : -errno;
  const long opened = open_file(folder, path, O_RDONLY, true);
  if (opened < 0) return opened;
  const Descriptor file(static_cast<int>(opened));
  return stat_file(file.get(), nullptr, status);
}

long access_file(int folder, const char* path, int mode) {
  const long opened = open_file(folder, path, (mode & W_OK) != 0 ? O_WRONLY : O_RDONLY, true);
  return opened < 0 ? opened : ::close(static_cast<int>(opened));
}

long emulate(int number, const Call& call) {
  switch (number) {
    case SYS_openat:
      return open_file(call.number(0), call.text(1), call.number(2), false);
    case SYS_newfstatat:
      return stat_file(call.number(0), call.text(1), call.argument(2));
    case SYS_faccessat:
      return access_file(call.number(0), call.text(1), call.number(2));
#ifdef SYS_open
    case SYS_open:
      return open_file(AT_FDCWD, call.text(0), call.number(1), false);
    case SYS_creat:
      return open_file(AT_FDCWD, call.text(0), O_CREAT | O_WRONLY, false);
    case SYS_stat:
    case SYS_lstat:
      return stat_file(AT_FDCWD, call.text(0), call.argument(1));
    case SYS_access:
      return access_file(AT_FDCWD, call.text(0), call.number(1));
#endif
    default:
      if (number > newest_known_call) return -ENOSYS;
      end_with(FrameKind::denied, view_of(number));
  }
}

void on_trapped_call(int /*signal*/, siginfo_t* trap, void* context) {
  const int earlier_error = errno;
  Call call(context);
  call.set_result(emulate(trap->si_syscall, call));
  errno = earlier_error;
}

void on_crash(int signal, siginfo_t* crash, void* context) {
  constexpr std::uintptr_t near = 64 << 10;
  const auto address = reinterpret_cast<std::uintptr_t>(crash->si_addr);
  const std::uintptr_t stack = Call(context).stack_pointer();
  const bool bad_address = signal == SIGSEGV && (crash->si_code == SEGV_MAPERR || crash->si_code == SEGV_ACCERR);
  // A failed `malloc` that nobody checked has left its mark in `errno`.
  if (errno == ENOMEM) end_with(FrameKind::out_of_memory);
  if (bad_address && address < near) end_with(FrameKind::null_pointer);
  const bool past_main_stack =
      address >= stack && address < trap_state.stack_top && trap_state.stack_top - stack > stack_bytes;
  if (bad_address && (past_main_stack || (address + near > stack && address < stack + near))) {
    end_with(FrameKind::stack_overflow);
  }
  ::fflush_unlocked(stdout);
  ::raise(signal);
}

[[noreturn]] void on_terminate() {
  if (!std::current_exception()) end_with(FrameKind::terminated);
  try {
    throw;
  } catch (const std::bad_alloc&) {
    end_with(FrameKind::out_of_memory);
  } catch (const std::exception& error) {
    end_with(FrameKind::terminated, error.what());
  } catch (...) {
    end_with(FrameKind::terminated, "something that is no std::exception");
  }
}

void handle(int signal, void (*handler)(int, siginfo_t*, void*), int flags) {
  struct sigaction action{};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | flags;
  ::sigaction(signal, &action, nullptr);
}

void write_reply(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(reply_descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) ::_exit(1);
    if (count > 0) bytes.remove_prefix(count);
  }
}

}  // namespace

void send_frame(FrameKind kind, std::string_view payload) {
  ::fflush_unlocked(stdout);
  // A size that does not fit is still reported as too large.
  const FrameHeader header{kind, static_cast<std::uint32_t>(std::min<std::size_t>(payload.size(), UINT32_MAX))};
  // One write for the usual small frame, which also keeps it whole among those of other threads.
  std::array<char, 512> first;
  const std::size_t joined = std::min<std::size_t>(header.size, first.size() - sizeof header);
  std::memcpy(first.data(), &header, sizeof header);
  payload.copy(first.data() + sizeof header, joined);
  write_reply({first.data(), sizeof header + joined});
  write_reply(payload.substr(joined, header.size - joined));
}

void end_with(FrameKind kind, std::string_view payload) {
  send_frame(kind, payload);
  ::_exit(1);
}

void report_crashes() {
  alignas(16) static std::array<char, 64 << 10> handler_stack;
  const stack_t alternate{.ss_sp = handler_stack.data(), .ss_size = handler_stack.size()};
  ::sigaltstack(&alternate, nullptr);
  trap_state.stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  for (const int signal : {SIGSEGV, SIGABRT, SIGFPE})
    handle(signal, on_crash, SA_ONSTACK | static_cast<int>(SA_RESETHAND));
  std::set_terminate(on_terminate);
}

void emulate_trapped_calls(const char* plugin) {
  trap_state.plugin = plugin;
  handle(SIGSYS, on_trapped_call, 0);
}

}  // namespace arena::host
