#pragma once

#include <optional>
#include <string>
#include <vector>

#include "referee/agents/build/compile.hpp"
#include "referee/agents/java/java_sdk.hpp"

namespace arena::referee {

/// What came of compiling Java, or of looking through classes that were compiled already.
struct JavaBuild {
  /// Why it cannot play, in words for its author.
  std::optional<std::string> error;
  /// The compiler's own words.
  std::string warnings;
  /// Laid out by package.
  std::vector<ArchivedFile> classes;
  /// The class of sdk/java/host that runs it, then that class's arguments.
  std::vector<std::string> start;

  /// Whether it is a program with a `main`, and no agent on the SDK.
  bool is_program() const { return !start.empty() && start.front() == "arena.host.Program"; }
};

/// Builds a submission that is `with_java_tidied` in the sandbox, or takes the result from the cache. Safe from many
/// threads. Throws if the fault is not the submission's.
JavaBuild build_java(const Submission& submission, const JavaSdk& sdk, const BuildOptions& options);

}  // namespace arena::referee
