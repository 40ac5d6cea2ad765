#include "referee/sandbox/client/blame.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>

#include "arena/core/text.hpp"
#include "referee/base/system/interruption.hpp"
#include "referee/sandbox/client/mechanisms.hpp"
#include "referee/sandbox/client/staged_folder.hpp"
#include "referee/sandbox/client/warden.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::referee {
namespace {

constexpr int most_attempts = 3;

bool tells_of_no_space(std::string_view text) {
  return holds_any(text, {"No space left", "quota exceeded", "No usable temporary", "disk is full"});
}

bool tells_of_no_threads(std::string_view text) {
  return holds_any(text, {"temporarily unavailable", "start new thread", "native thread"});
}

/// Those that the kernel or the C library raises for what a program's own code did.
bool is_own_doing(int signal) {
  return std::ranges::count(std::array{SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGPIPE, SIGALRM}, signal) >
         0;
}

std::string words_for(Hindrance hindrance) {
  const auto too_low = [](const char* what, const char* flag) {
    return fmt::format(
        "the limit on {} that arena was started with is below what agents and compilers are promised; raise it (ulimit "
        "-{})",
        what, flag);
  };
  switch (hindrance) {
    case Hindrance::low_cpu_limit:
      return too_low("CPU time", "t");
    case Hindrance::low_open_file_limit:
      return too_low("open files", "n");
    case Hindrance::low_file_size_limit:
      return too_low("file size", "f");
    case Hindrance::low_stack_limit:
      return too_low("the stack", "s");
    case Hindrance::low_memory_limit:
      return too_low("memory", "v and -d");
    case Hindrance::killed:
      return "it was killed from outside (SIGKILL), as when the machine runs out of memory";
    case Hindrance::broker_killed:
      return "the process that opens its files was killed";
    default:
      return "it was paused, or kept waiting by the disk";
  }
}

void require_space() {
  const std::size_t bytes = Job().scratch_mib * mebibyte;
  const StagedFolder folder;
  const Descriptor file(::open(folder.add({"room", ""}).c_str(), O_WRONLY | O_CLOEXEC));
  // Root may use blocks that no agent can.
  struct statvfs volume{};
  const bool has_room = ::fstatvfs(file.get(), &volume) != 0 || volume.f_bavail * volume.f_frsize >= bytes;
  errno = has_room ? ::posix_fallocate(file.get(), 0, static_cast<off_t>(bytes)) : ENOSPC;
  if (errno != 0) throw_system_error("the folder for temporary files (TMPDIR) has too little room");
}

/// Against signals it lives for twice the job's `lifetime`, so that whatever keeps striking the job strikes it too.
void require_control_to_pass(const Doubt& doubt, std::chrono::milliseconds lifetime) {
  const auto lingering = doubt.cause == EndCause::signalled ? std::min<std::int64_t>(2 * lifetime.count(), 60'000) : 0;
  if (doubt.needs_space) require_space();
  constexpr std::size_t own_mib = 128;
  const std::size_t reserved = doubt.memory_mib * mebibyte;
  const host::ControlTask task{.reserved_bytes = reserved,
                               .used_bytes = std::min(reserved, doubt.used_bytes),
                               .threads = doubt.needs_threads ? host::most_threads - 1U : 0U,
                               .milliseconds = static_cast<std::size_t>(lingering)};
  Warden warden;
  warden.start({.confinement = {.enabled = false},
                .limits = {.cpu_seconds = 600, .wall_seconds = 600, .memory_mib = doubt.memory_mib + own_mib},
                .command = {Warden::host_program(), "--control", task.encode()}});
  const Ending ending = warden.wait();
  if (ending.succeeded()) return;
  throw std::runtime_error(fmt::format("{}, and a program that is known to be good failed too{}{}", doubt.reason,
                                       ending.log.empty() ? "" : ": ", trim(ending.log)));
}

}  // namespace

bool holds_any(std::string_view text, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases,
                             [&](std::string_view words) { return text.find(words) != std::string_view::npos; });
}

bool tells_of_shortage(std::string_view text) {
  return tells_of_no_space(text) || tells_of_no_threads(text) ||
         holds_any(text, {"bad_alloc", "MemoryError", "annot allocate memory", "ut of memory", "memory exhausted",
                          "failed to map segment", "open files in system", "Input/output error", "Stale file handle",
                          "insufficient memory", "initialization of VM"});
}

Doubt open_doubt(std::string reason, const Ending& ending, const Limits& limits, std::string_view words) {
  return {.reason = std::move(reason),
          // After its last words, a job may exit before or after it is stopped.
          .cause = ending.cause == EndCause::stopped ? EndCause::exited : ending.cause,
          .memory_mib = limits.memory_mib,
          .used_bytes = 2 * ending.peak_bytes + 16 * mebibyte,
          .needs_threads = tells_of_no_threads(words),
          .needs_space = tells_of_no_space(words) || (ending.cause == EndCause::signalled && ending.code == SIGBUS)};
}

std::optional<Doubt> doubt_about(const Ending& ending, const Limits& limits, std::string_view last_words) {
  const Hindrance hindrance = ending.hindrance;
  const bool clock_in_doubt = ending.cause == EndCause::wall_limit && hindrance != Hindrance::none;
  const bool cap_in_doubt = ending.cause == EndCause::scratch_limit && hindrance >= Hindrance::low_file_size_limit;
  const bool computed_too_long = ending.cause == EndCause::cpu_limit || ending.cause == EndCause::move_limit;
  if (computed_too_long && Mechanisms::of_this_machine().is_emulated()) {
    return open_doubt("its CPU time ran out, on a kernel that counts others' work in that", ending, limits);
  }
  if (ending.broke_limit() && !clock_in_doubt && !cap_in_doubt) return std::nullopt;
  if (hindrance >= Hindrance::broker_killed) return Doubt{words_for(hindrance), true};

  const std::string words = fmt::format("{}\n{}", ending.log, last_words);
  const auto doubt = [&](std::string reason) { return open_doubt(std::move(reason), ending, limits, words); };
  if (clock_in_doubt) return doubt(words_for(hindrance));
  if (ending.cause == EndCause::signalled && !is_own_doing(ending.code)) {
    return doubt(
        fmt::format("it was ended by a signal that may have come from outside ({})", ::strsignal(ending.code)));
  }
  if (ending.cause == EndCause::not_started && ending.code != ENOEXEC && ending.code != ENOENT) {
    return doubt(fmt::format("it could not be started ({})", std::strerror(ending.code)));
  }
  if (tells_of_shortage(words)) return doubt("it ran short of memory, threads or disk space");
  return std::nullopt;
}

void settle(const std::function<std::optional<Doubt>()>& attempt, const std::function<void()>& further_control) {
  std::optional<EndCause> first_cause;
  // Why the job cannot be blamed, once something shows that.
  std::string excuse;
  for (int number = 1; number <= most_attempts; ++number) {
    try {
      const auto begun = std::chrono::steady_clock::now();
      const std::optional<Doubt> doubt = attempt();
      if (!doubt) return;
      if (doubt->certain || interrupted()) throw std::runtime_error(doubt->reason);
      if (first_cause.value_or(doubt->cause) != doubt->cause)
        excuse = doubt->reason + ", and it failed in another way before";
      if (std::exchange(first_cause, doubt->cause) && excuse.empty()) {
        require_control_to_pass(*doubt,
                                std::chrono::ceil<std::chrono::milliseconds>(std::chrono::steady_clock::now() - begun));
        if (further_control) further_control();
      }
    } catch (const InputError&) {
      throw;
    } catch (const std::exception& error) {
      excuse = error.what();
      if (interrupted()) break;
    }
  }
  if (!excuse.empty()) throw std::runtime_error(excuse);
}

Ending run_settled(const Job& job) {
  Ending ending;
  settle([&] {
    Warden warden;
    warden.start(job);
    ending = warden.wait();
    return ending.succeeded() ? std::nullopt : doubt_about(ending, job.limits);
  });
  return ending;
}

}  // namespace arena::referee
