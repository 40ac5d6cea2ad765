#include "referee/agents/entry/java.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/source_file.hpp"
#include "referee/agents/entry/native.hpp"
#include "referee/agents/entry/programs.hpp"
#include "referee/agents/hosted/hosted_agent.hpp"
#include "referee/agents/java/java_agent.hpp"
#include "referee/agents/java/java_files.hpp"
#include "referee/agents/python/scripts.hpp"

namespace arena::referee {
namespace {

bool any_says(const Submission& submission, const std::vector<std::string>& paths, std::string_view words) {
  return std::ranges::any_of(submission.files, [&](const ArchivedFile& file) {
    return std::ranges::binary_search(paths, file.path) && decode_text(file.content).find(words) != std::string::npos;
  });
}

}  // namespace

bool is_java(const Submission& submission) {
  if (!has_java_source(submission)) return false;
  const std::vector<std::string> cpp = compiled_sources(submission);
  if (cpp.empty() && submission.paths_ending({".py", ".so"}).empty()) return true;
  return any_says(submission, submission.paths_ending({".java"}), "import arena.") && !imports(submission, "arena") &&
         !any_says(submission, cpp, "ARENA_AGENT");
}

std::shared_ptr<const Agent> prepare_java(const Submission& submission, const Game* game,
                                          const PrepareOptions& options) {
  AgentInfo info{.kind = AgentKind::source, .fingerprint = submission.fingerprint(), .confined = options.sandbox};
  Submission tidied;
  try {
    tidied = with_java_tidied(submission);
  } catch (const InputError& error) {
    return make_unbuilt_agent(std::move(info), error.what());
  }
  const Confinement confinement = confinement_of(options);
  const JavaSdk sdk = JavaSdk::required(confinement);
  info.software = sdk.jdk.software();
  const JavaBuild build = build_java(tidied, sdk, {.confinement = confinement, .fresh = options.fresh});
  if (build.error) return make_unbuilt_agent(std::move(info), *build.error);
  if (options.on_warnings) options.on_warnings(build.warnings);

  JavaLaunch launch(std::move(tidied), build, sdk);
  if (!build.is_program()) return make_java_agent(launch, std::move(info), confinement, options.reuse_process);
  if (!may_take_programs(game, options)) {
    return make_unbuilt_agent(std::move(info), fmt::format("no class implements the interface of arena.{}, and {}",
                                                           game->info().id, no_text_protocol_error(*game)));
  }
  return prepare_program(
      {.own = std::move(launch.own), .command = launch.command, .readable = launch.readable, .fit = launch.fit},
      std::move(info), game, options);
}

}  // namespace arena::referee
