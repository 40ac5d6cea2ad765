#include "referee/agents/build/software.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>

#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/sandbox/client/mechanisms.hpp"

namespace arena::referee {
namespace {

std::string state_of(const fs::path& path) {
  struct stat status{};
  ::stat(path.c_str(), &status);
  return fmt::format("{} {:o} {} {}.{}", path.string(), status.st_mode, status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

}  // namespace

std::string software_fingerprint(const std::vector<fs::path>& places) {
  if (std::string agreed = environment_variable(software_variable); !agreed.empty()) return agreed;
  std::vector<std::string> states = {std::string(program_version()), Mechanisms::of_this_machine().summary(),
                                     state_of("/etc/ld.so.cache")};
  for (const fs::path& place : places) {
    std::error_code no_folder;
    if (!fs::is_directory(place, no_folder)) states.push_back(state_of(place));
    for (const fs::directory_entry& entry : fs::directory_iterator(place, no_folder)) {
      if (entry.path().filename() != "__pycache__") states.push_back(state_of(entry.path()));
    }
  }
  std::ranges::sort(states);
  return to_hex(hash_of({join(states, "\n")}));
}

}  // namespace arena::referee
