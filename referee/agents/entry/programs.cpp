#include "referee/agents/entry/programs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/errors.hpp"
#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "arena/core/text_protocol.hpp"
#include "referee/agents/build/compile.hpp"
#include "referee/agents/build/sanitizers.hpp"
#include "referee/agents/entry/controlled_agent.hpp"
#include "referee/agents/entry/native.hpp"
#include "referee/agents/hosted/hosted_agent.hpp"
#include "referee/agents/java/jvm_options.hpp"
#include "referee/agents/python/adapters.hpp"
#include "referee/agents/python/python_agent.hpp"
#include "referee/agents/python/scripts.hpp"
#include "referee/agents/recipe/recipe_program.hpp"
#include "referee/agents/stdio/stdio_agent.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"

namespace arena::referee {
namespace {

/// Packages that were installed beside Arena are meant for agents, so their lack is no agent's fault.
void require_installed_packages(const Submission& submission, const Confinement& confinement) {
  const Installation here = Installation::current();
  if (here.environment().empty() || !environment_variable("ARENA_PYTHON").empty()) return;
  const fs::path own_python = here.environment() / "bin/python3";
  if (!fs::exists(own_python) || Interpreter::find(confinement).program.parent_path() == own_python.parent_path())
    return;
  std::set<std::string> modules = all_imports(submission);
  modules.erase("arena");
  // It says why that one does not work.
  if (!modules_in(here.root.parent_path(), modules).empty()) Interpreter::find(confinement, own_python);
}

/// Node would size its heap by the machine, so that garbage passed the limit on some machines and not on others.
void add_node_options(Job& job) {
  constexpr std::size_t own_mib = 64;
  const std::size_t heap = std::max(job.limits.memory_mib, own_mib + 32) - own_mib;
  // Node stops if it is denied the settings of its OpenSSL, which lie wherever it was installed.
  job.environment.emplace_back("OPENSSL_CONF=/dev/null");
  // With a longer trace, the end of the log would show only Node's own lines.
  job.environment.push_back(
      fmt::format("NODE_OPTIONS=--max-old-space-size={} --max-semi-space-size={} --stack-trace-limit=3", heap * 5 / 8,
                  std::clamp<std::size_t>(heap / 32, 1, 16)));
}

std::shared_ptr<const Agent> prepare_uncontrolled(const Recipe& recipe, const Submission& submission, const Game* game,
                                                  const PrepareOptions& options) {
  AgentInfo info{.kind = AgentKind::stdio,
                 .fingerprint = to_hex(hash_of({submission.fingerprint(), recipe.build, join(recipe.run, "\n")})),
                 .confined = options.sandbox,
                 .software = software_of(recipe)};
  std::variant<Program, std::string> made = program_by(recipe, submission, confinement_of(options), options.fresh);
  if (auto* error = std::get_if<std::string>(&made)) return make_unbuilt_agent(std::move(info), std::move(*error));
  PrepareOptions speaking = options;
  speaking.json = options.json || recipe.json || (game != nullptr && game->text_protocol() == nullptr);
  return prepare_program(std::get<Program>(std::move(made)), std::move(info), game, speaking);
}

}  // namespace

bool may_take_programs(const Game* game, const PrepareOptions& options) {
  if (game == nullptr) return true;
  return options.json ? game->json_view() != nullptr : game->text_protocol() != nullptr;
}

std::string no_text_protocol_error(const Game& game) {
  return fmt::format(
      "{0} has no text protocol, so a program can play it only as json:PROGRAM; or start from 'arena new {0}'",
      game.info().id);
}

std::shared_ptr<const Agent> prepare_program(Program program, AgentInfo info, const Game* game,
                                             const PrepareOptions& options) {
  info.kind = AgentKind::stdio;
  info.confined = options.sandbox;
  program.json = options.json;
  if (program.json) info.fingerprint = to_hex(hash_of({"json", info.fingerprint}));
  if (!program.software.empty()) info.software = program.software;
  if (!may_take_programs(game, options)) return make_unbuilt_agent(std::move(info), no_text_protocol_error(*game));
  if (game != nullptr) info.game = game->info().id;
  const auto own = std::ranges::find(program.own.files, program.command.front(), &ArchivedFile::path);
  if (own != program.own.files.end() && may_use_own_sanitizers(*own, options)) program.sanitized = true;
  if (program.sanitized) std::ranges::copy(sanitizer_environment(), std::back_inserter(program.environment));
  if (!program.fit && fs::path(program.command.front()).filename() == "java") program.fit = add_jvm_options;
  if (fs::path(program.command.front()).filename() == "node") program.fit = add_node_options;
  return make_stdio_agent(program, std::move(info), confinement_of(options));
}

std::shared_ptr<const Agent> prepare_by_recipe(const Recipe& recipe, const Submission& submission, const Game* game,
                                               const PrepareOptions& options) {
  std::shared_ptr<const Agent> agent = prepare_uncontrolled(recipe, submission, game, options);
  // Its author, who has no grade to lose, is better served by the crash itself.
  if (options.by_author || options.debug_folder) return agent;
  return with_control(
      std::move(agent), [=] { return prepare_uncontrolled(recipe, recipe.starter, game, options); },
      fmt::format("a {} program that is known to be good crashes too as it starts, so the sandbox cannot run "
                  "'{}' here, or the starter does not play this game; see why with 'arena check'",
                  recipe.name, recipe.run.front()));
}

bool is_python(const Submission& submission) {
  if (submission.paths_ending({".py"}).empty() || !compiled_sources(submission).empty()) return false;
  return submission.paths_ending({".so"}).empty() || imports(submission, "arena");
}

std::shared_ptr<const Agent> prepare_python(const Submission& submission, const Game* game,
                                            const PrepareOptions& options) {
  require_installed_packages(submission, confinement_of(options));
  if (!options.json && !imports(submission, "arena")) {
    if (const auto adapted = with_adapter(submission, game != nullptr ? game->info().id : "")) {
      return make_python_agent(*adapted, adapter_script, confinement_of(options), options.reuse_process);
    }
  }
  AgentInfo info{.kind = AgentKind::python, .fingerprint = submission.fingerprint(), .confined = options.sandbox};
  std::string script;
  try {
    script = entry_script(submission);
  } catch (const InputError& error) {
    return make_unbuilt_agent(std::move(info), error.what());
  }
  const Confinement confinement = confinement_of(options);
  if (imports(submission, "arena")) return make_python_agent(submission, script, confinement, options.reuse_process);
  if (!may_take_programs(game, options)) {
    return make_unbuilt_agent(std::move(info), fmt::format("it does not import arena.{}, and {}", game->info().id,
                                                           no_text_protocol_error(*game)));
  }
  const Interpreter python = Interpreter::find(confinement);
  if (auto error = syntax_error_in(submission, script, python, confinement))
    return make_unbuilt_agent(std::move(info), std::move(*error));
  // A file's name must not be taken for an option.
  Program program = Program::python(python, submission, {"--", script});
  return prepare_program(std::move(program), std::move(info), game, options);
}

}  // namespace arena::referee
