#include "referee/base/system/programs.hpp"

#include <unistd.h>

#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"

namespace arena::referee {

std::vector<fs::path> programs_named(const std::string& name) {
  std::string folders = "/usr/bin:/usr/local/bin:/bin:" + environment_variable("PATH");
  // What a user has installed beside Arena is what they expect their agents to have.
  if (const fs::path own = Installation::current().environment(); !own.empty()) folders.insert(0, own / "bin:");
  std::vector<fs::path> programs;
  for (const std::string_view folder : split(folders, ":")) {
    const fs::path program = fs::path(folder) / name;
    std::error_code error;
    if (fs::is_regular_file(program, error) && access(program.c_str(), X_OK) == 0) programs.push_back(program);
  }
  return programs;
}

std::vector<fs::path> installed_parts_of(const fs::path& program) {
  std::vector<fs::path> parts = {program};
  std::error_code missing;
  const fs::path real = fs::canonical(program, missing);
  if (real.parent_path().filename() != "bin") return parts;
  const fs::path prefix = real.parent_path().parent_path();
  parts.push_back(prefix / "lib");
  if (real.filename() == "java") parts.push_back(prefix / "conf");
  // Conda's JDK lies in PREFIX/lib/jvm, and uses the libraries of PREFIX/lib.
  const fs::path above = prefix.parent_path();
  if (above.filename() == "lib" && fs::exists(above.parent_path() / "conda-meta", missing)) parts.push_back(above);
  return parts;
}

}  // namespace arena::referee
