// This also goes into programs that have no C++ library, and runs wherever a signal finds them: it never allocates.
#include "referee/sandbox/host/stack_teller.hpp"

#include <link.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <span>

#include "referee/sandbox/protocol/where.hpp"

namespace arena::host {
namespace {

/// A signal handler takes no context.
struct {
  const char* object = "";
  struct sigaction earlier_action{};
} teller_state;

struct StackWalk {
  /// Where the object was loaded.
  std::uintptr_t base = 0;
  std::uintptr_t begin = UINTPTR_MAX;
  std::uintptr_t end = 0;
  int frames_left = 200;
};

int find_object(dl_phdr_info* object, std::size_t /*size*/, void* context) {
  if (std::strcmp(object->dlpi_name, teller_state.object) != 0) return 0;
  auto& walk = *static_cast<StackWalk*>(context);
  walk.base = object->dlpi_addr;
  for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
    if (segment.p_type != PT_LOAD) continue;
    walk.begin = std::min<std::uintptr_t>(walk.begin, walk.base + segment.p_vaddr);
    walk.end = std::max<std::uintptr_t>(walk.end, walk.base + segment.p_vaddr + segment.p_memsz);
  }
  return 1;
}

void tell_address(std::uintptr_t address) {
  constexpr int hexadecimal = 16;
  std::array<char, 64> line{'\n'};
  char* end = std::ranges::copy(stack_frame_prefix, &line[1]).out;
  end = std::to_chars(std::ranges::copy(address_prefix, end).out, &line.back(), address, hexadecimal).ptr;
  *end++ = '\n';
  [[maybe_unused]] const ssize_t count = ::write(STDERR_FILENO, line.data(), end - line.data());
}

_Unwind_Reason_Code tell_frame(_Unwind_Context* frame, void* context) {
  auto& walk = *static_cast<StackWalk*>(context);
  int interrupted = 0;
  const std::uintptr_t next = ::_Unwind_GetIPInfo(frame, &interrupted);
  // A call returns to the instruction after it, which may be another line's.
  const std::uintptr_t address = interrupted != 0 ? next : next - 1;
  if (address >= walk.begin && address < walk.end) tell_address(address - walk.base);
  return --walk.frames_left > 0 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void on_where_signal(int signal, siginfo_t* sender, void* /*context*/) {
  if (sender->si_pid != ::getppid()) {
    const int earlier_error = errno;
    ::sigaction(signal, &teller_state.earlier_action, nullptr);
    ::raise(signal);
    errno = earlier_error;
    return;
  }
  StackWalk walk;
  ::dl_iterate_phdr(find_object, &walk);
  ::_Unwind_Backtrace(tell_frame, &walk);
  ::_exit(1);
}

}  // namespace

void tell_stack_when_asked(const char* object) {
  teller_state.object = object;
  struct sigaction action{};
  action.sa_sigaction = on_where_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  ::sigaction(where_signal, &action, &teller_state.earlier_action);
}

}  // namespace arena::host
