#include "referee/sandbox/host/tracer.hpp"

#include <elf.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/user.h>
#include <sys/wait.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <csignal>
#include <cstddef>
#include <cstring>
#include <deque>
#include <optional>

#include "referee/sandbox/host/confine.hpp"
#include "referee/sandbox/host/waiting_call.hpp"
#include "referee/sandbox/protocol/messages.hpp"

namespace arena::host {
namespace {

using Word = std::uint64_t;

constexpr Word trace_options = PTRACE_O_EXITKILL | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACECLONE |
                               PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACEEXEC;
constexpr int no_call = -1;

template <class Data>
bool trace(int request, pid_t thread, Word address, Data data) {
  return ::syscall(SYS_ptrace, request, thread, address, data) == 0;
}

bool resume(int request, pid_t thread, Word signal = 0) { return trace(request, thread, 0, signal); }

std::optional<Word> peek(pid_t thread, Word address) {
  Word word = 0;
  return trace(PTRACE_PEEKDATA, thread, address, &word) ? std::optional(word) : std::nullopt;
}

std::string peek_text(pid_t thread, Word address) {
  // In whole words, none of which crosses into a page that may not be there.
  const Word skipped = address % sizeof(Word);
  std::string bytes;
  while (bytes.find('\0', skipped) == std::string::npos) {
    const std::optional<Word> word = peek(thread, address - skipped + bytes.size());
    if (!word || bytes.size() > PATH_MAX) return "";
    bytes += view_of(*word);
  }
  return bytes.substr(skipped, bytes.find('\0', skipped) - skipped);
}

/// Those of a thread that has stopped in a system call.
class Registers {
 public:
  explicit Registers(pid_t thread) : thread_(thread), known_(transfer(PTRACE_GETREGSET, NT_PRSTATUS, values_)) {}

#if defined(__x86_64__)
  int call() const { return static_cast<int>(values_.orig_rax); }
  auto& argument(int index) {
    return *std::array{&values_.rdi, &values_.rsi, &values_.rdx, &values_.r10, &values_.r8, &values_.r9}[index];
  }
  auto& result() { return values_.rax; }
  Word stack_pointer() const { return values_.rsp; }
  bool call_is_yet_to_run() const { return static_cast<int>(values_.rax) == -ENOSYS; }
  bool store_as(int call) {
    values_.orig_rax = call;
    return store();
  }
#elif defined(__aarch64__)
  int call() const { return static_cast<int>(values_.regs[8]); }
  auto& argument(int index) { return values_.regs[index]; }
  auto& result() { return values_.regs[0]; }
  Word stack_pointer() const { return values_.sp; }
  bool call_is_yet_to_run() const { return values_.regs[7] == 0; }
  bool store_as(int call) { return store() && transfer(PTRACE_SETREGSET, NT_ARM_SYSTEM_CALL, call); }
#else
#error "The tracer knows the registers of x86-64 and AArch64 only."
#endif

  pid_t thread() const { return thread_; }
  bool store() { return known_ && transfer(PTRACE_SETREGSET, NT_PRSTATUS, values_); }

 private:
  template <class Set>
  bool transfer(int request, Word kind, Set& set) const {
    iovec place{&set, sizeof set};
    return trace(request, thread_, kind, &place);
  }

  pid_t thread_;
  user_regs_struct values_{};
  bool known_;
};

/// What `recvmsg` needs in the memory of the thread that calls it.
struct Mailbox {
  msghdr message;
  iovec body;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> rights;
  Word text;
};

/// Below all that the thread's code may be using of its stack.
Word mailbox_address(const Registers& registers) {
  constexpr Word red_zone = 128;
  return (registers.stack_pointer() - red_zone - sizeof(Mailbox)) & ~Word{15};
}

bool put_up_mailbox(pid_t thread, Word address) {
  const auto field = [&](std::size_t offset) { return std::bit_cast<iovec*>(address + offset); };
  Mailbox box{.body = {field(offsetof(Mailbox, text)), 1}};
  box.message = {.msg_iov = field(offsetof(Mailbox, body)),
                 .msg_iovlen = 1,
                 .msg_control = field(offsetof(Mailbox, rights)),
                 .msg_controllen = box.rights.size()};
  const auto words = std::bit_cast<std::array<Word, sizeof box / sizeof(Word)>>(box);
  for (std::size_t index = 0; index < offsetof(Mailbox, rights) / sizeof(Word); ++index) {
    if (!trace(PTRACE_POKEDATA, thread, address + index * sizeof(Word), words[index])) return false;
  }
  return true;
}

int descriptor_in_mailbox(pid_t thread, Word address) {
  if (peek(thread, address + offsetof(msghdr, msg_controllen)).value_or(0) < CMSG_LEN(sizeof(int))) return -EMFILE;
  return static_cast<int>(peek(thread, address + offsetof(Mailbox, rights) + CMSG_LEN(0)).value_or(-EFAULT));
}

class Tracer {
 public:
  Tracer(int socket, Descriptor job_end, FileGate& gate) : socket_(socket), job_end_(std::move(job_end)), gate_(gate) {}

  void run() {
    int status = 0;
    for (pid_t thread = 0; (thread = ::waitpid(-1, &status, __WALL)) > 0;) {
      hear(thread, status);
      // All of a job's threads collect from one socket, so they take turns.
      for (; !swap_ && !waiting_.empty(); waiting_.pop_front()) answer(waiting_.front());
    }
  }

 private:
  /// A call that runs in place of the one that a thread made.
  struct Swap {
    Registers original;
    bool collects = false;
  };

  void hear(pid_t thread, int status) {
    const int signal = WIFSTOPPED(status) ? WSTOPSIG(status) : 0;
    const int event = status >> 16;
    if (swap_ && swap_->original.thread() == thread) {
      if (signal == (SIGTRAP | 0x80)) return finish_swap();
      // It has died, or its id has passed to a thread that ran a new program.
      swap_.reset();
      receive_unclaimed();
    }
    std::erase(waiting_, thread);
    if (signal == 0) return;
    if (event == PTRACE_EVENT_SECCOMP) return waiting_.push_back(thread);
    const bool paused = event == PTRACE_EVENT_STOP && signal != SIGTRAP;
    resume(paused ? PTRACE_LISTEN : PTRACE_CONT, thread, event == 0 ? signal : 0);
  }

  void answer(pid_t thread) {
    Registers registers(thread);
    WaitingCall call{.thread = thread, .number = registers.call(), .read_text = peek_text};
    for (int index = 0; Word & argument : call.arguments) argument = registers.argument(index++);
    const Answer answer = answer_to(call, gate_, true);
    const bool closes_on_exec = (answer.flags & O_CLOEXEC) != 0;
    if (answer.own_pipe >= 0) {
      const Word command = closes_on_exec ? F_DUPFD_CLOEXEC : F_DUPFD;
      return swap_call(registers, SYS_fcntl, {static_cast<Word>(answer.own_pipe), command, 0});
    }
    if (!answer.file) return skip_call(registers, answer.result);

    const int file = answer.file.get();
    const Word mailbox = mailbox_address(registers);
    if (!put_up_mailbox(thread, mailbox) || !send_message(socket_, {"."}, {&file, 1})) {
      return skip_call(registers, -ENOMEM);
    }
    const Word flags = MSG_DONTWAIT | (closes_on_exec ? MSG_CMSG_CLOEXEC : 0);
    swap_call(registers, SYS_recvmsg, {delivery_descriptor, mailbox, flags});
  }

  /// A thread whose call could not be changed must not go on with it.
  static void go_on_if(bool changed, int request, pid_t thread) {
    if (!changed || !resume(request, thread)) ::syscall(SYS_tkill, thread, SIGKILL);
  }

  static void skip_call(Registers registers, int result) {
    registers.result() = result;
    go_on_if(registers.store_as(no_call), PTRACE_CONT, registers.thread());
  }

  void swap_call(const Registers& original, int call, const std::array<Word, 3>& arguments) {
    Registers changed = original;
    for (int index = 0; const Word argument : arguments) changed.argument(index++) = argument;
    swap_ = {original, call == SYS_recvmsg};
    go_on_if(changed.store_as(call), PTRACE_SYSCALL, changed.thread());
  }

  void finish_swap() {
    Registers& original = swap_->original;
    const pid_t thread = original.thread();
    Registers now(thread);
    // gVisor, and Linux before 4.8, stop once more before the call.
    if (now.call_is_yet_to_run()) return go_on_if(true, PTRACE_SYSCALL, thread);
    auto result = static_cast<int>(now.result());
    receive_unclaimed();
    if (swap_->collects && result >= 0) result = descriptor_in_mailbox(thread, mailbox_address(original));
    original.result() = result;
    go_on_if(original.store(), PTRACE_CONT, thread);
    swap_.reset();
  }

  /// Or the next thread to open a file would get this one, which meanwhile would escape the scratch folder's cap.
  void receive_unclaimed() const {
    char text = 0;
    ::recv(job_end_.get(), &text, 1, MSG_DONTWAIT);
  }

  int socket_;
  Descriptor job_end_;
  FileGate& gate_;
  std::optional<Swap> swap_;
  std::deque<pid_t> waiting_;
};

}  // namespace

bool submit_to_tracer(pid_t warden) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) return false;
  const Descriptor own(ends[0]);
  const Descriptor brokers(ends[1]);
  // Yama would otherwise allow only an ancestor. This allows the warden's children too.
  ::prctl(PR_SET_PTRACER, warden);
  int error = 0;
  const bool answered =
      ::dup2(own.get(), delivery_descriptor) >= 0 && send_message(own.get(), {view_of(error)}, {ends.data(), 1}) &&
      send_message(line_descriptor, {view_of(SetupMessage{SetupMessage::Kind::listener})}, {&ends[1], 1}) &&
      receive_message(own.get(), space_of(error)) >= 0;
  if (answered) errno = error;
  return answered && error == 0;
}

void trace_job(pid_t job, int socket, FileGate& gate) {
  int error = 0;
  Passed passed;
  if (receive_message(socket, space_of(error), {}, &passed) < 0 || !trace(PTRACE_SEIZE, job, 0, trace_options)) {
    error = errno;
  }
  send_message(socket, {view_of(error)});
  Tracer(socket, std::move(passed[0]), gate).run();
}

bool tracing_works() {
  std::array<int, 2> go{};
  if (::pipe(go.data()) != 0) return false;
  const sock_filter stop_all = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRACE);
  const pid_t child = ::fork();
  if (child == 0) {
    ::close(go[1]);
    char text = 0;
    ::_exit(::read(go[0], &text, 1) == 1 ? load_filter(std::string(view_of(stop_all)), false) : 1);
  }
  int status = 0;
  const bool works = child > 0 && trace(PTRACE_SEIZE, child, 0, trace_options) && ::write(go[1], ".", 1) == 1 &&
                     ::waitpid(child, &status, 0) == child && status >> 16 == PTRACE_EVENT_SECCOMP &&
                     peek(child, std::bit_cast<Word>(&stop_all)) && Registers(child).store_as(no_call);
  if (child > 0 && ::kill(child, SIGKILL) == 0) ::waitpid(child, nullptr, 0);
  return works;
}

}  // namespace arena::host
