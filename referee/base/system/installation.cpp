#include "referee/base/system/installation.hpp"

namespace arena::referee {

std::string_view program_version() { return ARENA_VERSION; }

Installation Installation::current() {
  return {std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path()};
}

}  // namespace arena::referee
