#include "referee/agents/python/python_agent.hpp"

#include <algorithm>

#include "arena/core/text.hpp"
#include "referee/agents/hosted/hosted_agent.hpp"
#include "referee/agents/python/interpreter.hpp"
#include "referee/agents/python/scripts.hpp"
#include "referee/base/system/installation.hpp"

namespace arena::referee {
namespace {

/// Starts the fork server, sdk/python/arena/_host.py.
std::vector<std::string> host_command(const Interpreter& python, const Submission& submission) {
  // `sys.path[0]` would be the working folder, which may hold anybody's modules.
  constexpr const char* start =
      "import sys; sys.path[0] = sys.argv[1]; from arena._host import main; main(*sys.argv[2:])";
  std::vector<std::string> command = {
      python.program, "-s", "-u", "-c", start, Installation::current().data() / "python", Warden::library()};
  if (imports(submission, "numpy")) command.insert(command.end(), {"numpy", "numpy.random"});
  // Each module makes every fork slower, so these too are only for those who use them.
  for (const char* module : {"fractions", "pathlib"}) {
    if (imports(submission, module)) command.emplace_back(module);
  }
  // An agent may search with a copy of its game's rules.
  const auto is_rules = [](const ArchivedFile& file) { return file.content.find("arena.game") != std::string::npos; };
  if (std::ranges::any_of(submission.files, is_rules)) command.emplace_back("arena.game");
  return command;
}

}  // namespace

std::shared_ptr<const Agent> make_python_agent(const Submission& submission, const std::string& script,
                                               const Confinement& confinement, bool reuse_process) {
  const Interpreter python = Interpreter::find(confinement);
  const auto folder = std::make_shared<const StagedFolder>(with_readable_scripts(submission).files);
  std::vector<std::string> environment = Interpreter::environment();
  environment.push_back("ARENA_AGENT_FILE=" + script);
  return make_hosted_agent({.info = {.kind = AgentKind::python,
                                     .fingerprint = submission.fingerprint(),
                                     .confined = confinement.enabled,
                                     .software = python.software},
                            .job = {.profile = Profile::program,
                                    .confinement = confinement,
                                    .environment = std::move(environment),
                                    .folder = folder->path(),
                                    .readable = python.folders,
                                    .reused = reuse_process},
                            .folders = {folder},
                            .host_command = host_command(python, submission),
                            .host_environment = Interpreter::environment(),
                            .precompiling = {"ARENA_PRECOMPILE=1"}});
}

std::optional<std::string> syntax_error_in(const Submission& submission, const std::string& script,
                                           const Interpreter& python, const Confinement& confinement) {
  // Only what is imported whatever happens is followed: a file that is never reached may hold anything.
  constexpr const char* check = R"(
import ast, os, sys, traceback, warnings
warnings.simplefilter("ignore")
paths = [sys.argv[1]]
try:
    for path in paths:
        tree = ast.parse(open(path, "rb").read(), path)
        compile(tree, path, "exec")
        for node in tree.body:
            names = [one.name for one in node.names] if isinstance(node, ast.Import) else []
            names += [node.module] if isinstance(node, ast.ImportFrom) and node.level == 0 else []
            for name in set(names) - {*sys.builtin_module_names, *sys.modules}:
                module = os.path.join(os.path.dirname(paths[0]), name + ".py")
                if os.path.isfile(module) and module not in paths:
                    paths.append(module)
except SyntaxError as error:
    *place, headline = traceback.format_exception_only(type(error), error)
    print(headline + "".join(place)[:1000])
    sys.exit(65)
)";
  const StagedFolder folder(with_readable_scripts(submission).files);
  const Ending ending = run_settled({.confinement = confinement,
                                     .command = {python.program, "-I", "-c", check, script},
                                     .environment = Interpreter::environment(),
                                     .folder = folder.path(),
                                     .readable = python.folders});
  if (ending.cause != EndCause::exited || ending.code != 65) return std::nullopt;
  return printable(trim(ending.log));
}

}  // namespace arena::referee
