#pragma once

#include <memory>
#include <string>
#include <vector>

#include "referee/agents/java/jdk.hpp"
#include "referee/sandbox/client/staged_folder.hpp"
#include "referee/sandbox/protocol/job.hpp"

namespace arena::referee {

/// sdk/java, compiled by this machine's JDK and put where jobs can read it.
struct JavaSdk {
  Jdk jdk;
  /// Changes with the SDK and with the JDK.
  std::string fingerprint;
  std::shared_ptr<const StagedFolder> classes;

  /// Compiles it, unless the cache has it, and shows that its host runs under `confinement`. Safe from many threads.
  /// Throws, as the machine's fault, if there is no JDK or it does not work.
  static JavaSdk required(const Confinement& confinement);

  /// What goes after javac's `-cp` or `-sourcepath`, and what an editor needs.
  static std::filesystem::path sources();

  /// What a job must be able to read.
  std::vector<std::filesystem::path> folders() const;
  /// `java` with the options that its host needs, up to the class path.
  std::vector<std::string> host_command() const;
};

}  // namespace arena::referee
