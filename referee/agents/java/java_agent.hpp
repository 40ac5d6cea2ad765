#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "referee/agents/agent.hpp"
#include "referee/agents/java/java_build.hpp"

namespace arena::referee {

/// All that it takes to start a Java submission that has been built.
struct JavaLaunch {
  JavaLaunch(Submission submission, const JavaBuild& build, const JavaSdk& sdk);

  /// Its working folder: the submission and its classes.
  Submission own;
  std::vector<std::string> command;
  std::vector<std::filesystem::path> readable;
  /// As in `HostedSetup`. It keeps the SDK's classes where they are.
  std::function<void(Job&)> fit;
  std::shared_ptr<const StagedFolder> sdk_classes;
};

/// An agent on the Java SDK. Each episode has a JVM of its own, unless `reuse_process`.
std::shared_ptr<const Agent> make_java_agent(const JavaLaunch& launch, AgentInfo info, const Confinement& confinement,
                                             bool reuse_process);

}  // namespace arena::referee
