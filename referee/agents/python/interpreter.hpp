#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "referee/sandbox/protocol/job.hpp"

namespace arena::referee {

/// A Python that is new enough for the SDK and that works in the sandbox.
struct Interpreter {
  std::filesystem::path program;
  /// Its library and packages, which a job must be able to read.
  std::vector<std::filesystem::path> folders;
  /// Changes with it and with its packages.
  std::string software;

  /// The first that works of `wanted`, ARENA_PYTHON, the system's python3 and those on PATH. Either of the first two,
  /// if given, is the only one tried. Throws an `InputError` that says what to install.
  static Interpreter find(const Confinement& confinement, const std::filesystem::path& wanted = {});

  /// The Python that Arena was installed for, if `find` gives another though nobody asked for one.
  static std::optional<std::filesystem::path> own_if_passed_over(const Confinement& confinement);

  /// NAME=VALUE entries under which a script behaves the same in every run, runs on one thread, and tells its stack at
  /// a time limit.
  static std::vector<std::string> environment();
};

}  // namespace arena::referee
