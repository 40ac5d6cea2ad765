#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "referee/agents/build/submission.hpp"

namespace arena::referee {

/// The compiler on the PATH, and the SDK.
struct Toolchain {
  std::filesystem::path compiler;
  /// Binutils' `readelf`. `nm` would first load every linker plugin on the machine.
  std::filesystem::path symbol_lister;
  /// Whether binutils' second linker is there.
  bool has_gold = false;
  Submission sdk;
  /// Changes with the compiler and with the SDK.
  std::string fingerprint;
  /// Changes with the headers and libraries that were installed when the program began.
  std::string software;

  /// Found once. Null if the compiler or `readelf` is missing.
  static const Toolchain* of_this_machine();
  /// The same, but throws for that.
  static const Toolchain& required();
  /// Quicker, where only its place matters. Empty if there is none.
  static std::filesystem::path compiler_of_this_machine();

  /// The folders that the tools need, which matter if they were installed outside the system's.
  std::vector<std::filesystem::path> folders() const;
};

}  // namespace arena::referee
