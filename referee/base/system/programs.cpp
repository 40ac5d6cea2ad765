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

}  // namespace arena::referee
