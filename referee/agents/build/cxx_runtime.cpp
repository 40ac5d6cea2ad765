#include "referee/agents/build/cxx_runtime.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>

#include "arena/core/text.hpp"
#include "referee/agents/build/toolchain.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"

namespace arena::referee {
namespace {

struct CxxRuntime {
  fs::path file;
  /// The N of libstdc++.so.6.0.N, whose newest symbols have the version GLIBCXX_3.4.N.
  std::int64_t release = 0;
};

CxxRuntime cxx_runtime_under(const fs::path& prefix) {
  utsname machine{};
  ::uname(&machine);
  for (const std::string& folder :
       {fmt::format("lib/{}-linux-gnu", machine.machine), std::string("lib64"), std::string("lib")}) {
    std::error_code missing;
    const fs::path file = fs::canonical(prefix / folder / "libstdc++.so.6", missing);
    if (!missing) return {file, parse_integer(file.extension().string().substr(1)).value_or(0)};
  }
  return {};
}

CxxRuntime compilers_cxx_runtime() {
  const fs::path compiler = Toolchain::compiler_of_this_machine();
  return compiler.empty() ? CxxRuntime{} : cxx_runtime_under(compiler.parent_path().parent_path());
}

/// The paths of libstdc++ and its libgcc, or nothing if Arena's own are new enough.
std::vector<fs::path> newer_cxx_runtime() {
  const CxxRuntime newest =
      std::ranges::max({cxx_runtime_under("/usr"), compilers_cxx_runtime()}, {}, &CxxRuntime::release);
  std::error_code missing;
  if (newest.release == 0 || fs::equivalent(newest.file, own_cxx_runtime(), missing)) return {};
  // A copy that Arena carries has no release in its name.
  if (read_file(own_cxx_runtime()).find(fmt::format("GLIBCXX_3.4.{}", newest.release)) != std::string::npos) return {};
  const fs::path support = newest.file.parent_path() / "libgcc_s.so.1";
  return fs::exists(support) ? std::vector{newest.file, support} : std::vector{newest.file};
}

}  // namespace

fs::path compilers_own_libraries() {
  const fs::path file = compilers_cxx_runtime().file;
  return file == cxx_runtime_under("/usr").file ? fs::path() : file.parent_path();
}

std::vector<std::string> preload_for_plugins(const fs::path& first) {
  static const std::vector<fs::path> newer = newer_cxx_runtime();
  std::vector<fs::path> libraries = newer;
  if (!first.empty()) libraries.insert(libraries.begin(), first);
  std::vector<std::string> names;
  std::vector<std::string> folders;
  for (const fs::path& library : libraries) {
    // The loader splits LD_PRELOAD at spaces, but not LD_LIBRARY_PATH.
    const bool has_space = library.native().find(' ') != std::string::npos;
    names.push_back(has_space ? library.filename() : library);
    if (has_space) folders.push_back(library.parent_path());
  }
  std::vector<std::string> environment = {"LD_PRELOAD=" + join(names, ":")};
  if (!folders.empty()) environment.push_back("LD_LIBRARY_PATH=" + join(folders, ":"));
  return environment;
}

}  // namespace arena::referee
