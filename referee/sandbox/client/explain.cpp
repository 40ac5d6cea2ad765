#include "referee/sandbox/client/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "arena/core/text.hpp"
#include "referee/sandbox/client/blame.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::referee {
namespace {

/// glibc knows these only from 2.32. x86-64 and arm64 number them alike.
std::string signal_name(int signal) {
  const std::vector<std::string_view> names = split(
      "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG "
      "XCPU XFSZ VTALRM PROF WINCH POLL PWR SYS");
  return signal >= 1 && signal <= std::ssize(names) ? std::string(names[signal - 1]) : "";
}

std::string signal_words(int signal) {
  switch (signal) {
    case SIGSEGV:
      return "a segmentation fault (SIGSEGV): it used memory that is not its own, as with a bad index or pointer";
    case SIGABRT:
      return "an abort (SIGABRT): an assertion failed, abort() was called, or the heap was damaged";
    case SIGFPE:
      return "an arithmetic error (SIGFPE), most likely a division by zero";
    case SIGILL:
    case SIGTRAP:
      return fmt::format("an illegal instruction (SIG{}), as when a function ends without returning its value",
                         signal_name(signal));
    case SIGBUS:
      return "a bus error (SIGBUS): it used a bad pointer";
    case SIGSYS:
      return "a system call that the sandbox denies (SIGSYS), such as sending itself a SIGKILL";
    default:
      const std::string name = signal_name(signal);
      return !name.empty() ? fmt::format("the signal SIG{}", name) : fmt::format("signal {}", signal);
  }
}

/// A program has no host to tell of a failed allocation, but the usual runtimes print it as they die.
bool tells_of_no_memory(std::string_view log) {
  constexpr std::size_t last_words = 600;
  const std::string_view end = log.substr(log.size() - std::min(log.size(), last_words));
  return holds_any(end, {"std::bad_alloc", "MemoryError", "Cannot allocate memory"}) ||
         holds_any(log, {"JavaScript heap out of memory"});
}

/// There, a function that ends without its value may run on into any code.
bool is_in_cpp(std::string_view place) { return holds_any(place, {".cpp:", ".cc:", ".cxx:", ".hpp:"}); }

Fault still_computing(const std::string& when, const std::string& allowance) {
  return {Verdict::time_limit,
          fmt::format("it was still computing {} when its {} ran out: look for {}an endless loop, or a slow algorithm",
                      when, allowance, is_in_cpp(when) ? "a missing 'return', " : "")};
}

Fault fault_of(EndCause cause, int code, const Limits& limits, const std::string& when) {
  switch (cause) {
    case EndCause::cpu_limit:
      return still_computing(when, fmt::format("{:g} s of CPU time", limits.cpu_seconds));
    case EndCause::move_limit:
      return still_computing(when, fmt::format("{:g} s of CPU time for a move (and {:g} s more for the first)",
                                               limits.move_cpu_seconds, start_up_seconds));
    case EndCause::wall_limit:
      return {Verdict::time_limit,
              fmt::format("it was asleep or waiting {} when its {:g} s of wall-clock time ran out: look for a sleep, a "
                          "deadlock, or a wait for input",
                          when, limits.wall_seconds)};
    case EndCause::memory_limit:
      return {Verdict::memory_limit,
              fmt::format("it needed more than its {} MiB of memory {}", limits.memory_mib, when)};
    case EndCause::thread_limit:
      return {Verdict::memory_limit, fmt::format("it had more than {} threads {}", host::most_threads, when)};
    case EndCause::output_limit:
      return {Verdict::output_limit,
              fmt::format("it printed more than its {} MiB of output {}", limits.output_mib, when)};
    case EndCause::scratch_limit:
      return {Verdict::output_limit, fmt::format("it wrote more than its scratch folder may hold {}", when)};
    case EndCause::not_started:
      return {Verdict::crashed, fmt::format("its program could not be started: {}", std::strerror(code))};
    case EndCause::signalled:
      return {Verdict::crashed, fmt::format("it crashed {} with {}", when, signal_words(code))};
    case EndCause::exited:
      return {Verdict::crashed, fmt::format("it exited with status {} {}, before the episode was over", code, when)};
    case EndCause::stopped:
      break;
  }
  return {Verdict::crashed, fmt::format("it stopped answering {}", when)};
}

/// Node follows an uncaught error with its own frames, the error's fields and its version.
void drop_nodes_own_lines(std::vector<std::string_view>& lines) {
  constexpr std::ptrdiff_t most_after_error = 2;
  if (lines.empty() || !lines.back().starts_with("Node.js v")) return;
  lines.pop_back();
  const auto is_error = [](std::string_view line) {
    return line.substr(0, line.find_first_of(": ")).ends_with("Error");
  };
  const auto error = std::find_if(lines.rbegin(), lines.rend(), is_error);
  if (error == lines.rend()) return;
  const auto limit = error.base() + std::min(most_after_error, lines.end() - error.base());
  const auto is_nodes = [](std::string_view line) { return holds_any(line, {"node:internal"}); };
  lines.erase(std::find_if(error.base(), limit, is_nodes), lines.end());
}

}  // namespace

std::string at_step(std::size_t step) {
  if (step == no_step) return "as it ran";
  return step == 0 ? "while starting" : fmt::format("at step {}", step);
}

std::string at_place(std::string when, const Ending& ending) {
  return ending.place.empty() ? std::move(when) : fmt::format("{}, in {},", when, ending.place);
}

Fault explain(const Ending& ending, const Limits& limits, std::size_t step) {
  const bool died = ending.cause == EndCause::signalled || (ending.cause == EndCause::exited && ending.code != 0);
  const EndCause cause = died && tells_of_no_memory(ending.log) ? EndCause::memory_limit : ending.cause;
  Fault fault = fault_of(cause, ending.code, limits, at_place(at_step(step), ending));
  if (cause == EndCause::memory_limit && holds_any(ending.log, {"OutOfMemoryError: Java heap space"})) {
    fault.detail =
        fmt::format("its Java heap was full {}: that is what the JVM's own needs leave of its {} MiB of memory",
                    at_step(step), limits.memory_mib);
  }
  fault.detail = with_log_end(fault.detail, ending.log);
  return fault;
}

std::optional<Fault> late_fault(const Ending& ending, const Limits& limits) {
  if (!ending.broke_limit()) return std::nullopt;
  return fault_of(ending.cause, ending.code, limits, at_place("in this episode", ending));
}

std::string with_log_end(std::string_view detail, std::string_view log) {
  constexpr std::size_t most_lines = 5;
  constexpr std::size_t most_width = 200;
  std::string text = printable(detail);
  std::vector<std::string_view> lines = split(log, "\r\n");
  drop_nodes_own_lines(lines);
  if (!lines.empty()) text += "\nits log ends:";
  for (std::size_t index = lines.size() - std::min(lines.size(), most_lines); index < lines.size(); ++index) {
    text += "\n  " + excerpt(lines[index], most_width);
  }
  return text;
}

}  // namespace arena::referee
