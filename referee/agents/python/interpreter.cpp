#include "referee/agents/python/interpreter.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <map>
#include <mutex>
#include <optional>
#include <tuple>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/software.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/base/system/programs.hpp"
#include "referee/sandbox/client/blame.hpp"
#include "referee/sandbox/client/staged_folder.hpp"

namespace arena::referee {
namespace {

constexpr const char* probe =
    "import ctypes, sys\n"
    "assert sys.version_info >= (3, 9)\n"
    "print(sys.executable, sys.prefix, sys.base_prefix, *sys.path, sep='\\n')";

/// What `interpreter` says of itself under `confinement`, if it runs there.
std::optional<Interpreter> ask(const Interpreter& interpreter, const Confinement& confinement) {
  const StagedFolder folder;
  const Ending ending = run_settled({.confinement = confinement,
                                     .command = {interpreter.program, "-s", "-c", probe},
                                     .environment = Interpreter::environment(),
                                     .folder = folder.path(),
                                     .readable = interpreter.folders});
  std::vector<fs::path> paths;
  for (const std::string_view line : split(ending.log, "\n")) {
    if (line.starts_with('/')) paths.emplace_back(line);
  }
  if (!ending.succeeded() || paths.size() < 3) return std::nullopt;
  Interpreter found{.program = paths[0]};
  // Not a whole prefix: /usr, or a virtual environment's folder, may hold people's work too.
  for (const fs::path& prefix : {paths[1], paths[2]}) {
    for (const char* part : {"bin", "lib", "lib64", "pyvenv.cfg"}) found.folders.push_back(prefix / part);
  }
  paths.erase(paths.begin() + 1, paths.begin() + 3);
  found.software = software_fingerprint(paths);
  return found;
}

/// One that has worked is not asked again.
std::optional<Interpreter> working(const fs::path& program, const Confinement& confinement) {
  static std::mutex mutex;
  static std::map<std::tuple<fs::path, bool, std::vector<fs::path>>, std::optional<Interpreter>> known;
  const std::lock_guard lock(mutex);
  std::optional<Interpreter>& found = known[{fs::absolute(program), confinement.enabled, confinement.private_paths}];
  if (found) return found;
  // The first answer tells which folders the second needs, and sees through a version manager's wrapper script.
  const auto unconfined = ask({fs::absolute(program), {}}, {.enabled = false});
  found = unconfined && confinement.enabled ? ask(*unconfined, confinement) : unconfined;
  return found;
}

std::string why_unusable(const fs::path& program) {
  std::error_code absent;
  if (fs::is_directory(program, absent)) {
    return "this is a folder; name the interpreter itself, such as " + (program / "bin/python").string();
  }
  if (program.has_parent_path() && !fs::exists(program, absent)) return "there is no such file";
  return fmt::format("this is not a Python 3.9 or newer that agents can run{}",
                     geteuid() == 0 ? "; under root, it must lie where other users can read it" : "");
}

}  // namespace

Interpreter Interpreter::find(const Confinement& confinement, const fs::path& wanted) {
  const fs::path chosen = wanted.empty() ? fs::path(environment_variable("ARENA_PYTHON")) : wanted;
  std::vector<std::string> names = {chosen.empty() ? "python3" : chosen.string()};
  // Where python3 is too old, a newer one is installed beside it.
  for (int minor = 20; chosen.empty() && minor >= 9; --minor) names.push_back(fmt::format("python3.{}", minor));
  for (const std::string& name : names) {
    for (const fs::path& program : chosen.has_parent_path() ? std::vector{chosen} : programs_named(name)) {
      if (auto interpreter = working(program, confinement)) return *interpreter;
    }
  }
  if (chosen.empty()) {
    throw InputError(
        "Python agents need Python 3.9 or newer, and none that works was found; install it (on Debian or Ubuntu: "
        "apt install python3 python3-numpy), or name one in ARENA_PYTHON");
  }
  throw InputError(chosen.string(), 0, (wanted.empty() ? "ARENA_PYTHON names it, but " : "") + why_unusable(chosen));
}

std::optional<fs::path> Interpreter::own_if_passed_over(const Confinement& confinement) {
  const fs::path own = Installation::current().environment() / "bin/python3";
  if (!own.is_absolute() || !environment_variable("ARENA_PYTHON").empty() || !fs::exists(own)) return std::nullopt;
  return find(confinement).program.parent_path() == own.parent_path() ? std::nullopt : std::optional(own);
}

std::vector<std::string> Interpreter::environment() {
  return {"PYTHONHASHSEED=0",       "PYTHONUTF8=1",      "PYTHONDONTWRITEBYTECODE=1",
          "OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", "PYTHONFAULTHANDLER=1"};
}

}  // namespace arena::referee
