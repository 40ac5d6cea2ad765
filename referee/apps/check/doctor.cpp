#include "referee/apps/check/doctor.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "referee/agents/build/cache.hpp"
#include "referee/agents/build/toolchain.hpp"
#include "referee/agents/java/java_sdk.hpp"
#include "referee/agents/python/interpreter.hpp"
#include "referee/base/system/files.hpp"
#include "referee/sandbox/client/blame.hpp"
#include "referee/sandbox/client/explain.hpp"
#include "referee/sandbox/client/mechanisms.hpp"
#include "referee/sandbox/client/staged_folder.hpp"
#include "referee/sandbox/client/warden.hpp"

namespace arena::referee {
namespace {

using Kind = Finding::Kind;

Finding row(Kind kind, std::string_view subject, std::string_view text) {
  return {kind, fmt::format("{:<10}{}", subject, text)};
}

Finding limits_row(const Mechanisms& machine) {
  if (machine.data_limit) return row(Kind::ok, "rlimits", "yes: CPU time, memory and files are limited");
  return row(Kind::note, "rlimits",
             "CPU time and files, but not memory: that is only checked every 10 ms (a compiler's every 200 ms),\n"
             "          so an agent can take more for that long. If this is gVisor, its CPU times also grow with load");
}

Finding addresses_row(const Mechanisms& machine) {
  if (machine.fixed_addresses)
    return row(Kind::ok, "repeats", "yes: an agent's objects have the same addresses in every run");
  return row(Kind::note, "repeats",
             "not always: addresses are random here, so an agent that goes through a set of plain Python\n"
             "          objects, or of pointers, may play differently in each run");
}

bool reading_leaves_a_mark() {
  const StagedFolder folder;
  const fs::path file = folder.add({"note", "text"});
  struct stat before{};
  struct stat after{};
  return ::stat(file.c_str(), &before) == 0 && !read_file(file).empty() && ::stat(file.c_str(), &after) == 0 &&
         (before.st_atim.tv_sec != after.st_atim.tv_sec || before.st_atim.tv_nsec != after.st_atim.tv_nsec);
}

Finding staging_row() {
  try {
    const std::string folder = folder_for_staging();
    if (!reading_leaves_a_mark()) return row(Kind::ok, "temporary", folder);
    return row(Kind::note, "temporary",
               folder + ": reading changes access times, in which an agent can leave itself notes for later episodes");
  } catch (const std::runtime_error& error) {
    return row(Kind::problem, "temporary", error.what());
  }
}

Finding landlock_row(const Mechanisms& machine) {
  if (machine.landlock) return row(Kind::ok, "landlock", "yes: the kernel keeps agents to their own files");
  return row(Kind::note, "landlock",
             machine.landlock_switched_off ? "no: switched off by ARENA_LANDLOCK=off" : "no: it needs Linux 5.13");
}

Finding user_row(const Mechanisms& machine) {
  if (machine.second_user) return row(Kind::ok, "uid", "yes: root is dropped, and agents run as users who own nothing");
  return row(Kind::note, "uid",
             ::geteuid() == 0 ? "no: this root cannot change user, so agents only lose its capabilities"
                              : "no: agents run as you; only root can give them another user, and none is needed");
}

Finding programs_row(FileGuard guard) {
  switch (guard) {
    case FileGuard::landlock:
      return row(Kind::ok, "programs", "compilers, Python and stdio programs are confined");
    case FileGuard::broker:
      return row(Kind::ok, "programs", "compilers, Python and stdio programs are confined; a broker opens their files");
    case FileGuard::tracer:
      return row(Kind::ok, "programs",
                 "compilers, Python and stdio programs are confined; a tracer opens their files, which is slower");
    case FileGuard::second_user:
      return row(Kind::note, "programs",
                 "compilers, Python and stdio programs are confined, but can read what any user can:\n"
                 "          instances, submissions and the run folder must be closed to others (chmod o-rwx)");
    case FileGuard::none:
      break;
  }
  return row(Kind::problem, "programs", "compilers, Python and stdio programs run only with --no-sandbox");
}

/// Runs the compiler as a build would.
Finding compiler_row(bool confined) {
  const Toolchain* tools = Toolchain::of_this_machine();
  if (tools == nullptr) return row(Kind::note, "compiler", "none: source agents need g++ and binutils");
  const Job job{.profile = Profile::compiler,
                .confinement = {.enabled = confined},
                .command = {tools->compiler, "--version"},
                .readable = tools->folders()};
  Warden warden;
  warden.start(job);
  const Ending ending = warden.wait();
  if (!ending.succeeded()) {
    return row(Kind::problem, "compiler", tools->compiler.string() + ": " + explain(ending, job.limits, 0).detail);
  }
  return row(Kind::ok, "compiler", ending.log.substr(0, ending.log.find('\n')));
}

Finding python_row(bool confined) {
  try {
    const Interpreter python = Interpreter::find({.enabled = confined});
    if (const std::optional<fs::path> own = Interpreter::own_if_passed_over({.enabled = confined})) {
      return row(Kind::note, "python",
                 fmt::format(
                     "{}, since agents cannot run {}:\n          under root, it must lie where other users can read it",
                     python.program.string(), own->string()));
    }
    const Ending numpy =
        run_settled({.confinement = {.enabled = confined},
                     .command = {python.program, "-s", "-c", "import importlib.util as u; assert u.find_spec('numpy')"},
                     .readable = python.folders});
    if (numpy.succeeded()) return row(Kind::ok, "python", python.program.string() + ", with numpy");
    return row(Kind::note, "python", python.program.string() + ", without numpy, which many agents import");
  } catch (const std::runtime_error& error) {
    return row(Kind::note, "python", error.what());
  }
}

Finding java_row(bool confined) {
  try {
    if (!Jdk::of_this_machine()) return row(Kind::note, "java", "none: only Java agents need a JDK, 11 or newer");
    const Jdk jdk = JavaSdk::required({.enabled = confined}).jdk;
    return row(Kind::ok, "java", fmt::format("JDK {} in {}", jdk.version, jdk.home.string()));
  } catch (const std::runtime_error& error) {
    return row(Kind::note, "java", error.what());
  }
}

Finding cache_row() {
  const BuildCache cache;
  if (cache.folder().empty()) return row(Kind::note, "cache", "none can be written, so every run compiles afresh");
  return row(Kind::ok, "cache", cache.folder().string());
}

}  // namespace

std::vector<Finding> examine_machine() {
  const Mechanisms& machine = Mechanisms::of_this_machine();
  return {
      limits_row(machine),
      machine.seccomp ? row(Kind::ok, "seccomp", "yes: agents can make only the system calls on a list")
                      : row(Kind::problem, "seccomp", "no: this kernel, or the container around it, allows no filters"),
      landlock_row(machine),
      user_row(machine),
      machine.seccomp ? row(Kind::ok, "plugins", "are confined")
                      : row(Kind::problem, "plugins", "run only with --no-sandbox"),
      programs_row(machine.file_guard()),
      addresses_row(machine),
      staging_row(),
      compiler_row(machine.file_guard() != FileGuard::none),
      python_row(machine.file_guard() != FileGuard::none),
      java_row(machine.file_guard() != FileGuard::none),
      cache_row(),
  };
}

}  // namespace arena::referee
