#include "referee/agents/python/python_agent.hpp"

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
  return command;
}

}  // namespace

std::shared_ptr<const Agent> make_python_agent(const Submission& submission, const std::string& script,
                                               const Confinement& confinement, bool reuse_process) {
  const Interpreter python = Interpreter::find(confinement);
  const auto folder = std::make_shared<const StagedFolder>(with_readable_scripts(submission).files);
  std::vector<std::string> environment = Interpreter::environment();
  environment.push_back("ARENA_AGENT_FILE=" + script);
  return make_hosted_agent(
      {.info = {.kind = AgentKind::python, .fingerprint = submission.fingerprint(), .confined = confinement.enabled},
       .job = {.profile = Profile::program,
               .confinement = confinement,
               .environment = std::move(environment),
               .folder = folder->path(),
               .readable = python.folders,
               .reused = reuse_process},
       .folders = {folder},
       .host_command = host_command(python, submission),
       .host_environment = Interpreter::environment()});
}

}  // namespace arena::referee
