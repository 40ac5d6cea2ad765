#include "referee/agents/java/java_agent.hpp"

#include <algorithm>

#include "arena/core/text.hpp"
#include "referee/agents/hosted/hosted_agent.hpp"
#include "referee/agents/java/java_files.hpp"
#include "referee/agents/java/jvm_options.hpp"

namespace arena::referee {
namespace {

/// Hidden, so that it cannot be the name of a submitted folder.
constexpr std::string_view classes_folder = ".classes";

/// After its classes come the folders where editors and Maven look for resources.
std::string class_path_of(const Submission& submission) {
  std::vector<std::string> places = java_libraries(submission);
  places.emplace(places.begin(), classes_folder);
  for (const char* folder : {"src/main/resources/", "main/resources/", "resources/", "src/"}) {
    const auto lies_there = [&](const ArchivedFile& file) { return file.path.starts_with(folder); };
    if (std::ranges::any_of(submission.files, lies_there)) places.emplace_back(folder);
  }
  return join(places, ":") + ":.";
}

}  // namespace

JavaLaunch::JavaLaunch(Submission submission, const JavaBuild& build, const JavaSdk& sdk)
    : own(std::move(submission)), command(sdk.host_command()), readable(sdk.folders()), sdk_classes(sdk.classes) {
  // `assert` works in the other SDKs' languages too. An existing program runs as `java` would run it.
  if (!build.is_program()) command.emplace_back("-ea");
  command.insert(command.end(), {"-cp", class_path_of(own)});
  command.insert(command.end(), build.start.begin(), build.start.end());
  for (const ArchivedFile& file : build.classes)
    own.files.push_back({fs::path(classes_folder) / file.path, file.content});
  fit = [classes = sdk.classes](Job& job) {
    classes->require_intact();
    add_jvm_options(job);
  };
}

std::shared_ptr<const Agent> make_java_agent(const JavaLaunch& launch, AgentInfo info, const Confinement& confinement,
                                             bool reuse_process) {
  const auto folder = std::make_shared<const StagedFolder>(launch.own.files);
  return make_hosted_agent({.info = std::move(info),
                            .job = {.profile = Profile::program,
                                    .confinement = confinement,
                                    .command = launch.command,
                                    .folder = folder->path(),
                                    .readable = launch.readable,
                                    .reused = reuse_process},
                            .folders = {folder, launch.sdk_classes},
                            .fit = launch.fit});
}

}  // namespace arena::referee
