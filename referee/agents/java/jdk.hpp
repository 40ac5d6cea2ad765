#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace arena::referee {

/// A Java Development Kit that is new enough for the SDK.
struct Jdk {
  std::filesystem::path home;
  /// As in "17.0.15".
  std::string version;

  /// The first of JAVA_HOME, javac on the PATH, the active conda environment's or Arena's own, and the newest in
  /// /usr/lib/jvm. Nothing is run to choose it, so that a mishap cannot put an older Java in its place.
  static std::optional<Jdk> of_this_machine();
  /// The same, but throws for none, as the machine's fault.
  static Jdk required();

  std::filesystem::path program(const char* name) const { return home / "bin" / name; }
  /// 17, for "17.0.15".
  int release() const;
  /// What a job must be able to read.
  std::vector<std::filesystem::path> folders() const;
  /// Changes when it is replaced or upgraded.
  std::string fingerprint() const;
  /// As in `AgentInfo`.
  std::string software() const;
};

}  // namespace arena::referee
