#include "referee/agents/entry/java.hpp"

#include <fmt/core.h>

#include "arena/core/errors.hpp"
#include "referee/agents/entry/native.hpp"
#include "referee/agents/entry/programs.hpp"
#include "referee/agents/hosted/hosted_agent.hpp"
#include "referee/agents/java/java_agent.hpp"
#include "referee/agents/java/java_files.hpp"

namespace arena::referee {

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
