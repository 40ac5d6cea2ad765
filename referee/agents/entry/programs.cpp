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
#include "referee/agents/entry/runtimes.hpp"
#include "referee/agents/entry/starter_files.hpp"
#include "referee/agents/hosted/hosted_agent.hpp"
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
  const std::optional<fs::path> own_python = Interpreter::own_if_passed_over(confinement);
  if (!own_python) return;
  std::set<std::string> modules = all_imports(submission);
  modules.erase("arena");
  // It says why that one does not work.
  if (!modules_in(Installation::current().root.parent_path(), modules).empty())
    Interpreter::find(confinement, *own_python);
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
  if (game != nullptr) info.game = game->info().protocol();
  const ArchivedFile* own = program.own_executable();
  if (own != nullptr && may_use_own_sanitizers(*own, options)) program.sanitized = true;
  if (program.sanitized) std::ranges::copy(sanitizer_environment(), std::back_inserter(program.environment));
  if (!program.fit) program.fit = runtime_fit(program);
  return make_stdio_agent(program, std::move(info), confinement_of(options));
}

std::shared_ptr<const Agent> prepare_by_recipe(const Recipe& recipe, const Submission& submission, const Game* game,
                                               const PrepareOptions& options) {
  std::shared_ptr<const Agent> agent = prepare_uncontrolled(recipe, submission, game, options);
  // Its author, who has no grade to lose, is better served by the crash itself.
  if (options.by_author || options.debug_folder) return agent;
  return with_control(
      std::move(agent), [=] { return prepare_uncontrolled(recipe, recipe.starter, game, options); },
      fmt::format("a {} program that is known to be good fails too as it starts, so the sandbox cannot run "
                  "'{}' here within these limits, or the starter does not play this game; see why with 'arena check'",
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
    script = entry_script(without_idle_starters(submission, options.recipes));
  } catch (const InputError& error) {
    return make_unbuilt_agent(std::move(info), error.what());
  }
  const Confinement confinement = confinement_of(options);
  // Plain dicts are all that a game from outside gives, so its agents have no need to import anything.
  if (imports(submission, "arena") || (game != nullptr && game->info().outside && is_only_an_agent_class(submission))) {
    return make_python_agent(submission, script, confinement, options.reuse_process);
  }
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
