#include "referee/agents/build/sanitizers.hpp"

#include <fmt/core.h>

#include "arena/core/text.hpp"
#include "referee/agents/build/toolchain.hpp"
#include "referee/sandbox/client/warden.hpp"

namespace arena::referee {

// The unwinder asks each frame's personality routine for a handler while the thrower's stack is still whole.
std::string exception_tracer_source() {
  return fmt::format(R"(
#include <sanitizer/common_interface_defs.h>
#include <stdio.h>
#include <unwind.h>
using Personality = _Unwind_Reason_Code(int, _Unwind_Action, _Unwind_Exception_Class, _Unwind_Exception*, _Unwind_Context*);
extern "C" Personality __real___gxx_personality_v0;
extern "C" _Unwind_Reason_Code __wrap___gxx_personality_v0(int version, _Unwind_Action action, _Unwind_Exception_Class kind,
                                                           _Unwind_Exception* thrown, _Unwind_Context* context) {{
  const _Unwind_Reason_Code result = __real___gxx_personality_v0(version, action, kind, thrown, context);
  if (result == _URC_HANDLER_FOUND) {{
    fputs("\n{}\n", stderr);
    __sanitizer_print_stack_trace();
  }}
  return result;
}}
)",
                     thrown_exception_note);
}

std::vector<std::string> sanitizer_environment() {
  // Looking for leaks needs ptrace. The rest keeps a report short enough for the log to hold its start.
  const std::string frames = fmt::format("stack_trace_format='{}%s:%l'", stack_frame_mark);
  return {
      "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:malloc_context_size=6:"
      "quarantine_size_mb=32:max_malloc_fill_size=1048576:" +
          frames,
      "UBSAN_OPTIONS=print_stacktrace=1:" + frames};
}

std::filesystem::path sanitizer_runtime() {
  Warden warden;
  warden.start(Job{.profile = Profile::compiler,
                   .confinement = {.enabled = false},
                   .command = {Toolchain::required().compiler, "-print-file-name=libasan.so"}});
  std::error_code missing;
  std::filesystem::path library = std::filesystem::canonical(trim(warden.wait().log), missing);
  if (missing) throw std::runtime_error("the compiler has no AddressSanitizer library; install the package libasan");
  return library;
}

}  // namespace arena::referee
