#include "referee/agents/build/toolchain.hpp"

#include <unistd.h>

#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/software.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"

namespace arena::referee {
namespace {

/// Compiler caches are passed over: they would want to write outside the sandbox.
fs::path find_tool(std::string_view name) {
  const std::string folders =
      environment_variable("PATH") + ":/usr/bin:" + (Installation::current().environment() / "bin").string();
  for (const std::string_view folder : split(folders, ":")) {
    const fs::path tool = fs::path(folder) / name;
    if (!tool.is_absolute() || ::access(tool.c_str(), X_OK) != 0) continue;
    if (fs::path real = fs::canonical(tool); !real.string().ends_with("ccache")) return real;
  }
  return {};
}

std::optional<Toolchain> find_toolchain() {
  Toolchain tools{.compiler = Toolchain::compiler_of_this_machine(), .symbol_lister = find_tool("readelf")};
  if (tools.compiler.empty() || tools.symbol_lister.empty()) return std::nullopt;
  tools.has_gold = !find_tool("ld.gold").empty();
  // Not all of the include folder: an installed one is the system's.
  tools.sdk = read_submission(Installation::current().sdk_include() / "arena");
  for (ArchivedFile& file : tools.sdk.files) file.path.insert(0, "arena/");
  tools.fingerprint = to_hex(hash_of({read_file(tools.compiler), tools.sdk.fingerprint()}));
  const fs::path prefix = tools.compiler.parent_path().parent_path();
  tools.software = software_fingerprint(
      {tools.compiler, prefix / "include", prefix / "lib/gcc", "/usr/include", "/usr/local/include"});
  return tools;
}

}  // namespace

const Toolchain* Toolchain::of_this_machine() {
  static const std::optional<Toolchain> found = find_toolchain();
  return found ? &*found : nullptr;
}

const Toolchain& Toolchain::required() {
  if (const Toolchain* found = of_this_machine()) return *found;
  throw std::runtime_error("source agents need g++ and binutils, which are not on the PATH; install the package g++");
}

fs::path Toolchain::compiler_of_this_machine() { return find_tool("g++"); }

std::vector<fs::path> Toolchain::folders() const {
  std::vector<fs::path> needed = {compiler.parent_path(), symbol_lister};
  const fs::path prefix = compiler.parent_path().parent_path();
  if (!fs::exists(prefix / "lib/gcc") && !fs::exists(prefix / "lib64/gcc")) return needed;
  for (const char* part : {"include", "lib", "lib64", "libexec"}) needed.push_back(prefix / part);
  // conda's x86_64-conda-linux-gnu-g++ keeps its C library and linker in x86_64-conda-linux-gnu.
  const std::string name = compiler.filename();
  if (const std::size_t end = name.find("-g++"); end != std::string::npos)
    needed.push_back(prefix / name.substr(0, end));
  return needed;
}

}  // namespace arena::referee
