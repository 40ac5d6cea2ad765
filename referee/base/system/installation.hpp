#pragma once

#include <filesystem>
#include <string_view>

namespace arena::referee {

std::string_view program_version();

/// Where the program's parts lie. They are found from the running executable, so the whole tree can be moved.
struct Installation {
  std::filesystem::path root;

  static Installation current();

  std::filesystem::path program() const { return root / "bin/arena"; }
  /// Executables that only the referee starts.
  std::filesystem::path helpers() const { return root / "lib/arena"; }
  /// A folder a game.
  std::filesystem::path bundled_agents() const { return root / "lib/arena/agents"; }
  /// The C and C++ SDK: what goes after `-I`.
  std::filesystem::path sdk_include() const { return root / "include"; }
  /// Protos, templates, tournaments and the Python SDK.
  std::filesystem::path data() const { return root / "share/arena"; }
};

}  // namespace arena::referee
