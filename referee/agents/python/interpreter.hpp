#pragma once

#include <filesystem>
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

  /// NAME=VALUE entries under which a script behaves the same in every run, and on one thread.
  static std::vector<std::string> environment();
};

/// Each executable called `name`: the system's first, since the sandbox may not reach the others, then those on PATH.
std::vector<std::filesystem::path> programs_named(const std::string& name);

}  // namespace arena::referee
